/* Who may do what, passwords and keys, and the policy. */
#include "laboratory.h"

#include <glib/gstdio.h>

static void
test_first_user (void)
{
  const char *path = test_scratch ("new.chorion");
  g_autoptr (Session) session = session_create (path, NULL, NULL, NULL);
  GStatBuf status;
  g_assert_no_errno (g_stat (path, &status));
  g_assert_cmpint (status.st_mode & 0777, ==, 0600);
  assert_refused (STORAGE, session_create (path, NULL, NULL, &error));

  assert_works (policy_set (session, IDS ("laboratory=Ours"), &error));
  assert_refused (RULE, user_add (session, "g", "G", USER_GENETICIST, PASSWORD, &error));
  assert_refused (RULE, user_add (session, "m", "M", USER_MANAGER, "short", &error));
  assert_refused (USAGE, user_add (session, "system:m", "M", USER_MANAGER, PASSWORD, &error));
  assert_refused (RULE, user_add_demo (session, "m", "M", USER_MANAGER, PASSWORD, &error));
  assert_works (user_add (session, "m", "M", USER_MANAGER, PASSWORD, &error));
  assert_refused (DENIED, user_add (session, "n", "N", USER_MANAGER, PASSWORD, &error));
  assert_refused (DENIED, policy_set (session, IDS ("annex=on"), &error));

  GBytes *file = file_bytes (path);
  for (const char *const *secret = IDS (PASSWORD, "PRIVATE KEY"); *secret; secret++)
    g_assert_null (
        memmem (g_bytes_get_data (file, NULL), g_bytes_get_size (file), *secret, strlen (*secret)));
  const AuditEntry *last = keep_rows (audit_list (session, &(AuditQuery){ .limit = 1 }, NULL))->pdata[0];
  g_assert_true (g_str_has_prefix (last->user, "system:"));
}

static void
test_roles (void)
{
  Lab *lab = lab_new ();
  add (lab, "S");
  Session *others[] = { lab->system, lab->counsellor, lab->manager };
  for (gsize i = 0; i < G_N_ELEMENTS (others); i++) {
    assert_refused (DENIED, case_accept (others[i], "S", TOKEN_ANY, NULL, &error));
    assert_refused (DENIED, case_decide (others[i], "S", TOKEN_ANY, CHROM_21, (Verdict){ 0 }, NULL, &error));
    assert_refused (DENIED,
                    sign_cases (others[i], &(SignRequest){ "S" }, 1, PASSWORD, NULL, new_batch (), &error));
    assert_refused (DENIED, sign_run (others[i], "R1", PASSWORD, NULL, new_batch (), &error));
    assert_refused (DENIED, report_amend (others[i], "S", TOKEN_ANY, "why", &error));
    assert_refused (DENIED, report_withdraw (others[i], "S", TOKEN_ANY, "why", &error));
    assert_refused (DENIED, run_release (others[i], "R1", "why", &error));
  }
  assert_refused (DENIED, reference_approve (lab->geneticist, 0, &error));
  assert_refused (DENIED, reference_approve (lab->system, 0, &error));
  assert_refused (DENIED, user_set_disabled (lab->geneticist, "counsellor", TRUE, &error));
  assert_refused (DENIED,
                  reports_countersign (lab->geneticist, IDS ("S"), PASSWORD, NULL, new_batch (), &error));

  assert_refused (DENIED, case_open (lab->counsellor, "S", &error));
  assert_refused (DENIED, report_draft (lab->counsellor, "S", &error));
  assert_refused (DENIED, cohort_points (lab->counsellor, NULL, &error));
  assert_refused (DENIED, audit_list (lab->counsellor, &(AuditQuery){ 0 }, &error));
  assert_refused (DENIED, export_cases (lab->counsellor, EXPORT_JSON, NULL, NULL, NULL, &error));
  assert_refused (NOT_FOUND, counselling_open (lab->counsellor, "S", &error));
  g_assert_cmpint (worklist_count (lab->counsellor, &(WorklistQuery){ 0 }, NULL), ==, 0);
}

static void
test_password_each_time (void)
{
  Lab *lab = lab_new ();
  add (lab, "S");
  assert_refused (
      DENIED, sign_cases (lab->geneticist, &(SignRequest){ "S" }, 1, "wrong", NULL, new_batch (), &error));
  assert_refused (DENIED, session_sign_in (lab->system, "hunter2", PASSWORD, &error));
  g_assert_cmpint (view (lab, "S")->status, ==, CASE_READY);
  g_assert_cmpint (audit_count (lab->manager, &(AuditQuery){ .search = "wrong_password" }, NULL), ==, 2);
  g_assert_cmpint (audit_count (lab->manager, &(AuditQuery){ .search = "hunter2" }, NULL), ==, 0);
}

static void
test_disable_and_reset (void)
{
  Lab *lab = lab_new ();
  add (lab, "S");
  sign (lab, "S");
  assert_refused (RULE, user_set_disabled (lab->manager, "manager", TRUE, &error));
  assert_refused (RULE, user_add_demo (lab->manager, "Geneticist", "Other", USER_MANAGER, PASSWORD, &error));
  assert_works (user_set_disabled (lab->manager, "geneticist", TRUE, &error));
  assert_refused (DENIED, case_open (lab->geneticist, "S", &error));
  assert_refused (DENIED, session_sign_in (lab->system, "geneticist", PASSWORD, &error));
  assert_works (user_set_disabled (lab->manager, "geneticist", FALSE, &error));

  assert_works (user_reset_password (lab->manager, "geneticist", "another password", &error));
  assert_works (session_sign_in (lab->system, "GENETICIST", "another password", &error));
  g_assert_cmpstr (session_login (lab->system), ==, "geneticist");
  const User *user = keep_rows (users_list (lab->system, NULL))->pdata[1];
  g_assert_null (user->demo_password);
  assert_verifies (lab->manager);
}

static void
test_institution_certificate (void)
{
  Lab *lab = lab_new ();
  g_autofree char *script = g_strdup_printf ("sh -c 'cd %s && openssl req -x509 -newkey ec -pkeyopt "
                                             "ec_paramgen_curve:P-256 -nodes -subj /CN=Hospital "
                                             "-keyout key -out certificate 2>&1 && openssl pkcs12 -export "
                                             "-inkey key -in certificate -passout pass:secret -out p12'",
                                             test_scratch (""));
  g_autofree char *output = NULL;
  assert_works (g_spawn_command_line_sync (script, &output, NULL, NULL, &error));
  assert_refused (DENIED, user_import_certificate (lab->manager, "geneticist", PASSWORD, test_scratch ("p12"),
                                                   "wrong", &error));
  assert_works (
      user_import_certificate (lab->manager, "geneticist", PASSWORD, test_scratch ("p12"), "secret", &error));
  const User *user = keep_rows (users_list (lab->system, NULL))->pdata[1];
  g_assert_true (user->institutional);
  assert_has (user->certificate_subject, "Hospital");
  add (lab, "S");
  sign (lab, "S");
  assert_verifies (lab->manager);
}

static void
test_policy (void)
{
  Lab *lab = lab_new ();
  add (lab, "S", { .fetus = "XY", .fetal_fraction = 0.08 });
  for (const char *const *bad = IDS ("annex", "colour=red", "annex=maybe", "min_fetal_fraction=4",
                                     "language=xx", "max_ntc_reads=1,000", "idle_minutes=nan");
       *bad; bad++)
    assert_refused (USAGE, policy_set (lab->manager, IDS ("laboratory=Half", *bad), &error));
  assert_refused (INPUT, policy_set (lab->manager, IDS ("logo=/no/such/file"), &error));
  set_policy (lab, "min_fetal_fraction = 12,5%");
  g_autoptr (Policy) policy = policy_get (lab->system, NULL);
  g_assert_null (policy->laboratory);
  g_assert_cmpfloat (policy->min_fetal_fraction, ==, 0.125);

  gint64 revision = session_revision (lab->manager);
  g_auto (GStrv) all = policy_assignments (policy);
  assert_works (policy_set (lab->manager, (const char *const *) all, &error));
  g_assert_cmpint (session_revision (lab->manager), ==, revision);

  assert_works (analyse_samples (lab->system, NULL, NULL, new_batch (), &error));
  g_assert_cmpint (view (lab, "S")->analysis->risk[CHROM_21].reason, ==, REASON_BELOW_FLOOR);
}

void
add_user_tests (void)
{
  g_test_add_func ("/users/first", test_first_user);
  g_test_add_func ("/users/roles", test_roles);
  g_test_add_func ("/users/password-each-time", test_password_each_time);
  g_test_add_func ("/users/disable-and-reset", test_disable_and_reset);
  g_test_add_func ("/users/institution-certificate", test_institution_certificate);
  g_test_add_func ("/users/policy", test_policy);
}
