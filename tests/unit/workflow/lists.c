/* The worklist, follow-up and the laboratory's figures. */
#include "laboratory.h"

#include "workflow/trends.h"

static const char *
listed (Session *session, WorklistQuery query)
{
  GPtrArray *rows = keep_rows (worklist_rows (session, &query, NULL));
  GString *ids = g_string_new (NULL);
  for (guint i = 0; i < rows->len; i++)
    g_string_append (ids, ((WorklistRow *) rows->pdata[i])->sample_id);
  if (!query.limit)
    g_assert_cmpint (worklist_count (session, &query, NULL), ==, rows->len);
  g_test_queue_free (ids->str);
  return g_string_free (ids, FALSE);
}

#define assert_listed(session, ids, ...)                                                                     \
  g_assert_cmpstr (listed (session, (WorklistQuery){ __VA_ARGS__ }), ==, ids)

static void
test_worklist (void)
{
  Lab *lab = lab_new ();
  add (lab, "a", .details = "patient_name=Zoë O'Brien");
  add (lab, "B", TRISOMY_21, "patient_name=Émile 100%;gestational_age=9");
  add (lab, "c", SHALLOW, "run=R2;patient_name=Fatima");
  add (lab, "D", .details = "run=R2;patient_name=ليلى");
  import_one (lab, (Sample){ "e", .details = "patient_name=Ada" });
  sign (lab, "D");
  Session *session = lab->geneticist;
  assert_listed (session, "BcaeD", 0);
  assert_listed (session, "Bc", .show = SHOW_NEEDS_PERSON);
  assert_listed (session, "ca", .offset = 1, .limit = 2);
  assert_listed (session, "eDcBa", .sort = SORT_SAMPLE, .descending = TRUE);
  assert_listed (session, "eBcaD", .sort = SORT_PATIENT);
  assert_listed (session, "c", .run = "R2", .show = SHOW_UNSIGNED);
  assert_listed (session, "a", .search = "o'brien, ZOE");
  assert_listed (session, "B", .search = "%");
  assert_listed (session, "D", .search = "ليلى");
  assert_listed (lab->counsellor, "D", 0);
  for (int sort = 0; sort < N_SORTS; sort++)
    g_assert_cmpint (strlen (listed (session, (WorklistQuery){ .sort = sort })), ==, 5);

  GPtrArray *rows = keep_rows (worklist_rows (session, &(WorklistQuery){ 0 }, NULL));
  g_assert_cmpstr (((WorklistRow *) rows->pdata[0])->why, ==, "Trisomy 21: High risk; Under 10 weeks");
  g_assert_cmpint (((WorklistRow *) rows->pdata[1])->result, ==, CALL_NO_CALL);
  g_assert_cmpstr (((WorklistRow *) rows->pdata[1])->why, ==, "No call; Too few reads");
  g_assert_null (((WorklistRow *) rows->pdata[2])->why);

  g_autoptr (GArray) points = cohort_points (session, "R1", NULL);
  g_assert_cmpint (points->len, ==, 2);
  g_assert_cmpfloat_with_epsilon (g_array_index (points, PlotCase, 0).dosage[CHROM_21], 0.14, 0.04);
}

static void
test_follow_up (void)
{
  Lab *lab = lab_new ();
  const Sample samples[] = {
    { "a", TRISOMY_21 }, { "b", TRISOMY_21 }, { "c", TRISOMY_21 }, { "d" }, { "e", SHALLOW }
  };
  gint64 now = g_get_real_time () / G_USEC_PER_SEC;
  session_set_time (lab->system, now - 7200);
  session_set_time (lab->geneticist, now);
  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++) {
    add_one (lab, samples[i]);
    accept_calls (lab, samples[i].id);
    sign (lab, samples[i].id);
  }
  Outcome affected = { TRUE, 1 << CHROM_21 }, euploid = { TRUE };
  assert_refused (DENIED, outcome_record (lab->manager, "a", affected, "CVS", NULL, &error));
  assert_refused (USAGE, outcome_record (lab->counsellor, "a", affected, "", NULL, &error));
  g_assert_false (outcome_record (lab->counsellor, "a", affected, "CVS", "2999-01-01", NULL));
  assert_works (outcome_record (lab->counsellor, "a", euploid, "a slip", NULL, &error));
  assert_works (outcome_record (lab->counsellor, "a", affected, "CVS", "2024-05-06", &error));
  assert_works (outcome_record (lab->counsellor, "b", euploid, "amniocentesis", NULL, &error));
  assert_works (outcome_record (lab->counsellor, "d", euploid, "birth", NULL, &error));
  assert_works (outcome_record (lab->counsellor, "e", affected, "birth", NULL, &error));
  assert_works (disclosure_record (lab->counsellor, "a", "the patient", NULL, NULL, &error));
  assert_listed (lab->counsellor, "c", .show = SHOW_NO_OUTCOME);
  assert_listed (lab->counsellor, "bcde", .show = SHOW_UNTOLD, .sort = SORT_SAMPLE);

  const Performance *t21 = keep_rows (performance_list (lab->manager, NULL))->pdata[0];
  g_assert_true (t21->sensitivity.n == 1 && t21->sensitivity.hits == 1 && t21->unresolved_affected == 1);
  g_assert_true (t21->ppv.n == 2 && t21->ppv.hits == 1 && t21->npv.n == 1 && t21->specificity.value == 0.5);
  g_assert_true (t21->follow_up.value == 0.8 && t21->follow_up_high_risk.n == 3);
  const TrendRow *run = keep_rows (trends_list (lab->manager, TREND_BY_RUN, NULL))->pdata[0];
  g_assert_true (run->positive_rate == 0.6 && run->no_call_rate == 0.2 && run->median_hours_to_sign == 2);
  g_assert_cmpint (keep_rows (trends_list (lab->manager, TREND_BY_LOT, NULL))->len, ==, 1);

  assert_works (report_withdraw (lab->geneticist, "a", TOKEN_ANY, "swap", &error));
  assert_listed (lab->counsellor, "abcde", .show = SHOW_UNTOLD, .sort = SORT_SAMPLE);
}

void
add_list_tests (void)
{
  g_test_add_func ("/lists/worklist", test_worklist);
  g_test_add_func ("/lists/follow-up", test_follow_up);
}
