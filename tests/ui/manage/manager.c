/* A laboratory manager's work, in the real window. What it did is checked through a second session. */
#include "ui/context.h"
#include "ui/harness/drive.h"
#include "ui/harness/fixture.h"
#include "workflow/exports.h"
#include "workflow/policy.h"
#include "workflow/signing.h"
#include "workflow/worklist.h"

#define LONG_NAME "Dr <b>Maria-Magdalena</b> O'Brien & Wolfeschlegelsteinhausen"
#define LONG_LABORATORY "Institut für Humangenetik & Pränataldiagnostik <Nord> am Universitätsklinikum"

/* As an item of the menu that belongs to this control. */
static void
choose_from_menu (const char *control, const char *action, const char *target)
{
  g_assert_true (gtk_widget_activate_action (drive_find (control), action, target ? "s" : NULL, target));
  drive_settle ();
}

static void
open_tab (const char *page, const char *tab)
{
  drive_click (page);
  drive_click (tab);
}

static void
close_dialog (void)
{
  gtk_window_close (drive_top_window ());
  drive_settle ();
}

static void
save_with (const char *button, const char *path)
{
  drive_answer_chooser (path, NULL);
  drive_click (button);
}

static char *
read_text (const char *path)
{
  char *text;
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

static void
type_new_password (const char *password)
{
  drive_type ("New password", password);
  drive_type ("New password again", password);
}

static void
run (const char *const *command)
{
  g_autoptr (GSubprocess) process = g_subprocess_newv (command, G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL);
  g_assert_nonnull (process);
  g_assert_true (g_subprocess_wait_check (process, NULL, NULL));
}

static const char *
make_certificate (const char *password)
{
  const char *key = test_scratch ("key.pem"), *pem = test_scratch ("hospital.pem");
  const char *file = test_scratch ("hospital.p12");
  run ((const char *[]){ "openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
                         "-nodes", "-subj", "/CN=Made-up Hospital", "-keyout", key, "-out", pem, NULL });
  run ((const char *[]){ "openssl", "pkcs12", "-export", "-in", pem, "-inkey", key, "-passout", password,
                         "-out", file, NULL });
  return file;
}

static void
manage_users (Session *other)
{
  open_tab ("Settings", "Users");
  drive_click ("Add User…");
  drive_type ("Full name, as reports will print it", LONG_NAME);
  drive_type ("Login", "maria");
  drive_choose ("Role", "Genetic counsellor");
  type_new_password ("short");
  drive_click ("Add");
  drive_expect ("at least 8 characters");
  drive_check_screen ("manager-add-user");
  type_new_password ("first-password");
  drive_click ("Add");
  drive_expect (LONG_NAME);

  choose_from_menu ("Manage “maria”", "user.reset", NULL);
  type_new_password ("second-password");
  drive_click ("Reset");

  drive_answer_chooser (make_certificate ("pass:file-secret"), NULL);
  choose_from_menu ("Manage “geneticist”", "user.certificate", NULL);
  drive_type ("Password of the certificate file", "file-secret");
  drive_type ("The user’s own password", DEMO_PASSWORD);
  drive_check_screen ("manager-certificate");
  drive_click ("Use");
  drive_expect ("Made-up Hospital");

  drive_answer_chooser (make_certificate ("pass:"), NULL);
  choose_from_menu ("Manage “manager”", "user.certificate", NULL);
  drive_type ("The user’s own password", DEMO_PASSWORD);
  drive_click ("Use");
  drive_expect ("“manager” now signs");

  choose_from_menu ("Manage “counsellor”", "user.disable", NULL);
  drive_click ("Disable");
  drive_expect ("Disabled");
  drive_check_screen ("manager-users");

  g_autoptr (Session) visitor = session_open (session_path (other), NULL);
  g_assert_false (session_sign_in (visitor, "counsellor", DEMO_PASSWORD, NULL));
  choose_from_menu ("Manage “counsellor”", "user.enable", NULL);
  g_assert_true (session_sign_in (visitor, "counsellor", DEMO_PASSWORD, NULL));
  g_assert_true (session_sign_in (visitor, "maria", "second-password", NULL));
  g_assert_cmpint (session_role (visitor), ==, USER_COUNSELLOR);
}

static const char *
make_logo (void)
{
  const char *path = test_scratch ("logo.png");
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 96, 96);
  cairo_t *cr = cairo_create (image);
  cairo_set_source_rgb (cr, 0.1, 0.4, 0.7);
  cairo_arc (cr, 48, 48, 46, 0, 2 * G_PI);
  cairo_fill (cr);
  cairo_destroy (cr);
  g_assert_cmpint (cairo_surface_write_to_png (image, path), ==, CAIRO_STATUS_SUCCESS);
  cairo_surface_destroy (image);
  return path;
}

static void
set_letterhead (Session *other)
{
  drive_click ("Letterhead");
  drive_type ("Laboratory’s name", LONG_LABORATORY);
  drive_type ("Telephone, e-mail and other contacts", "Tel. 0000 000000\nnipt@example.org");
  drive_choose ("Paper", "US Letter");
  save_with ("Choose a Logo", make_logo ());
  g_assert_nonnull (
      strstr (gtk_picture_get_alternative_text (GTK_PICTURE (drive_find ("Page of the document"))),
              "nipt@example.org"));
  drive_check_screen ("manager-letterhead");

  /* The logo is saved at once, and leaves the other edits as they were. */
  g_autoptr (Policy) before = policy_get (other, NULL);
  g_assert_nonnull (before->logo);
  g_assert_null (before->contact);
  drive_click ("Save Changes");
  g_autoptr (Policy) after = policy_get (other, NULL);
  g_assert_cmpstr (after->laboratory, ==, LONG_LABORATORY);
  g_assert_cmpstr (after->contact, ==, "Tel. 0000 000000\nnipt@example.org");
  g_assert_true (after->letter_paper);
}

static void
set_policy (Session *other)
{
  drive_click ("Policy");
  drive_click ("sex_locked");
  drive_click ("Discard");
  drive_type ("run_min_reads", "2,5");
  drive_type ("min_fetal_fraction", "forty");
  drive_type ("run_max_no_call_rate", "60");
  drive_click ("accept_unmeasured_ff");

  /* Somebody else's change arrives, and is kept exactly although its control rounds it. */
  g_assert_true (policy_set (other, (const char *[]){ "run_min_fetal_fraction=0.03333", NULL }, NULL));
  drive_expect ("3.3");
  drive_check_screen ("manager-policy");
  drive_click ("Users");
  drive_expect ("have not been saved");
  drive_click ("Policy");
  drive_click ("Save Changes");
  g_autoptr (Policy) policy = policy_get (other, NULL);
  g_assert_false (policy->sex_locked);
  g_assert_cmpfloat (policy->min_fetal_fraction, ==, 0);
  g_assert_true (policy->accept_unmeasured_ff);
  g_assert_cmpfloat (policy->run_min_reads, ==, 2.5e6);
  g_assert_cmpfloat (policy->run_max_no_call_rate, ==, 0.6);
  g_assert_cmpfloat (policy->run_min_fetal_fraction, ==, 0.03333);
}

static void
replace_risk_table (Session *other)
{
  const char *copy = test_scratch ("risks.tsv");
  save_with ("Save a Copy…", copy);
  save_with ("Replace…", test_write ("broken.tsv", "condition\tpopulation\n21\tmany\n"));
  drive_expect ("broken.tsv");
  drive_click ("Close");
  save_with ("Replace…", copy);
  drive_expect ("The laboratory’s own table");
  gtk_widget_grab_focus (drive_find ("idle_minutes"));
  drive_check_screen ("manager-policy-end");
  g_autoptr (Policy) policy = policy_get (other, NULL);
  g_autofree char *text = read_text (copy);
  g_assert_cmpstr (policy->risks, ==, text);
}

static void
approve_new_reference (Session *other)
{
  open_tab ("Reference", "History and Approval");
  drive_click ("Build a Reference…");
  drive_click ("Build");
  drive_expect ("Not approved");
  drive_check_screen ("manager-references");
  drive_click ("Reference 2");
  drive_expect ("would change in");
  drive_check_screen ("manager-comparison");

  ProjectState state;
  g_assert_true (session_state (other, &state, NULL));
  g_assert_cmpint (state.active_reference, ==, 1);
  drive_click ("Approve…");
  drive_expect ("It replaces reference 1");
  drive_click ("Approve");
  drive_expect ("Replaced");
  g_assert_true (session_state (other, &state, NULL));
  g_assert_cmpint (state.active_reference, ==, 2);
  g_assert_true (state.approved);
}

static void
countersign_run (Session *other)
{
  drive_click ("Signed Reports");
  drive_choose ("runs", "DEMO-RUN-4");
  drive_click ("Countersign All…");
  drive_type ("Your password", DEMO_PASSWORD);
  drive_click ("Countersign");
  g_autoptr (GPtrArray) rows = worklist_rows (other, &(WorklistQuery){ .show = SHOW_SIGNED }, NULL);
  g_assert_cmpuint (rows->len, >, 10);
  for (guint i = 0; i < rows->len; i++) {
    const WorklistRow *row = rows->pdata[i];
    g_assert_cmpint (row->countersigned, ==, g_str_equal (row->run, "DEMO-RUN-4"));
  }
}

static void
export_run (Session *other)
{
  save_with ("Export All PDFs…", test_scratch ("run"));
  g_assert_true (g_file_test (test_scratch ("run/SIM-SIGNED-T21.pdf"), G_FILE_TEST_EXISTS));
  g_assert_false (g_file_test (test_scratch ("run/SIM-PAST-T21.pdf"), G_FILE_TEST_EXISTS));

  drive_answer_chooser (session_path (other), NULL);
  choose_from_menu ("Export Data", "reports.export", "lis");
  drive_expect ("is the project itself");
  drive_click ("Close");
  drive_answer_chooser (test_scratch ("lis.csv"), NULL);
  choose_from_menu ("Export Data", "reports.export", "lis");
  g_autofree char *table = read_text (test_scratch ("lis.csv"));
  g_assert_nonnull (strstr (table, "SIM-SIGNED-T21"));
  g_assert_null (strstr (table, "SIM-PAST-T21"));
  drive_choose ("runs", "All Runs");
  drive_check_screen ("manager-reports");
}

/* A search that finds nothing must not be taken for "everything". */
static void
export_by_search (void)
{
  drive_type ("search", "nobody");
  drive_expect ("Nothing Matches");
  drive_answer_chooser (test_scratch ("none.json"), NULL);
  choose_from_menu ("Export Data", "reports.export", "json");
  drive_click ("Close");
  g_assert_false (g_file_test (test_scratch ("none.json"), G_FILE_TEST_EXISTS));

  drive_type ("search", "amended");
  drive_expect ("1 report listed");
  save_with ("Save PDF…", test_scratch ("one"));
  g_assert_true (g_file_test (test_scratch ("one/SIM-AMENDED-v2.pdf"), G_FILE_TEST_EXISTS));
}

static void
export_after_withdrawal (const char *project)
{
  g_assert_true (
      report_withdraw (fixture_session (project, "geneticist"), "SIM-PAST-T18", TOKEN_ANY, "Swapped", NULL));
  drive_type ("search", "past");
  drive_expect ("Withdrawn");
  drive_expect ("2 reports listed");
  save_with ("Export All PDFs…", test_scratch ("past"));
  drive_expect ("Saved 1 report");
  g_assert_false (g_file_test (test_scratch ("past/SIM-PAST-T18.pdf"), G_FILE_TEST_EXISTS));
  drive_answer_chooser (test_scratch ("past"), NULL);
  choose_from_menu ("Export Data", "reports.export", "seg");
  g_assert_true (g_file_test (test_scratch ("past/SIM-PAST-T18.seg"), G_FILE_TEST_EXISTS));
}

static void
verify_files (Session *other)
{
  g_autoptr (GBytes) old = export_report_pdf (other, "SIM-AMENDED", 1, NULL);
  gsize size;
  g_autofree char *bytes = g_bytes_unref_to_data (g_bytes_ref (old), &size);
  g_assert_true (g_file_set_contents (test_scratch ("old.pdf"), bytes, size, NULL));
  bytes[size / 4] ^= 1;
  g_assert_true (g_file_set_contents (test_scratch ("altered.pdf"), bytes, size, NULL));

  drive_answer_chooser (test_scratch ("run/SIM-SIGNED-T21.pdf"), test_scratch ("old.pdf"),
                        test_scratch ("altered.pdf"), NULL);
  drive_click ("Verify PDFs…");
  drive_expect ("Genuine and current: 1 of 3.");
  drive_expect ("Countersigned by Demo Manager");
  drive_expect ("Superseded");
  drive_expect ("Not verified");
  drive_check_screen ("manager-verified");
  close_dialog ();
}

static void
read_statistics (void)
{
  drive_click ("Statistics");
  drive_expect ("DEMO-RUN-6");
  drive_expect ("No-call rate");
  drive_check_screen ("manager-trends");
  drive_click ("By Lot");
  drive_check_screen ("manager-lots");

  /* The demo has one confirmed trisomy 21, whose exact interval starts at 2.5%. */
  drive_click ("Outcomes");
  drive_expect ("2.5% to 100.0%");
  drive_check_screen ("manager-outcomes");
}

static void
check_audit_trail (void)
{
  drive_click ("Audit Trail");
  drive_click ("Verify");
  drive_expect ("The project is intact");
  drive_type ("search", "countersigned SIM-SIGNED-T21");
  drive_expect ("1 entry");
  drive_type ("search", "maria");
  drive_click ("Changes only");
  drive_expect ("2 entries");
  drive_expect ("Password reset");
  drive_check_screen ("manager-audit");
  save_with ("Export…", test_scratch ("audit.csv"));
  g_autofree char *trail = read_text (test_scratch ("audit.csv"));
  g_assert_nonnull (strstr (trail, "run_min_reads=2500000"));
}

static void
back_up_and_restore (void)
{
  const char *backup = test_scratch ("laboratory.backup"), *restored = test_scratch ("Restored.chorion");
  open_tab ("Settings", "Backup");
  drive_expect ("Not backed up yet");
  save_with ("Back Up…", backup);
  drive_expect ("by manager");
  drive_check_screen ("manager-backup");
  save_with ("Restore…", backup);
  save_with ("Choose Where…", restored);

  drive_sign_in ("geneticist", DEMO_PASSWORD);
  g_assert_cmpstr (session_path (ui_session (GTK_WIDGET (drive_top_window ()))), ==, restored);
  g_assert_false (drive_has ("Settings"));
  drive_click ("Signed Reports");
  drive_expect ("SIM-SIGNED-T21");
  g_assert_false (drive_has ("Countersign All…"));
}

static void
test_whole_task (void)
{
  Session *other = fixture_session (fixture_open_as ("manager"), "manager");
  manage_users (other);
  set_letterhead (other);
  set_policy (other);
  replace_risk_table (other);
  approve_new_reference (other);
  countersign_run (other);
  export_run (other);
  export_by_search ();
  export_after_withdrawal (session_path (other));
  verify_files (other);
  read_statistics ();
  check_audit_trail ();
  back_up_and_restore ();
}

static void
test_damage_is_shown (void)
{
  const char *project = fixture_open_as ("manager");
  gsize size;
  g_autofree char *bytes = NULL;
  g_assert_true (g_file_get_contents (project, &bytes, &size, NULL));
  FILE *file = fopen (project, "r+");
  for (const char *at = bytes; (at = memmem (at, bytes + size - at, "dating scan", strlen ("dating scan")));
       at++) {
    fseek (file, at - bytes, SEEK_SET);
    fputc ('r', file);
  }
  fclose (file);
  g_assert_true (
      policy_set (fixture_session (project, "manager"), (const char *[]){ "annex=on", NULL }, NULL));

  drive_click ("Audit Trail");
  drive_click ("Verify");
  drive_expect ("The project is damaged.");
  g_assert_false (drive_shows ("The project is intact"));
  drive_check_screen ("manager-damaged");
}

int
main (int argc, char **argv)
{
  drive_init (&argc, &argv);
  g_test_add_func ("/manager/whole-task", test_whole_task);
  g_test_add_func ("/manager/damage-is-shown", test_damage_is_shown);
  return g_test_run ();
}
