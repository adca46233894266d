/* A counsellor's day, through the real window. */
#include "screen/names.h"
#include "ui/harness/drive.h"
#include "ui/harness/fixture.h"
#include "workflow/counselling.h"
#include "workflow/signing.h"

#include <poppler.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PopplerDocument, g_object_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PopplerPage, g_object_unref)

static void
open_page (const char *sample_id, const char *page)
{
  g_autofree char *open = g_strdup_printf ("win.open-sample('%s')", sample_id);
  g_autofree char *show = g_strdup_printf ("win.show-page('%s')", page);
  drive_action (open);
  drive_action (show);
}

static void
expect_chance (double chance)
{
  g_autofree char *text = chance_text (chance);
  drive_expect (text);
}

static void
explain_high_risk (Session *other)
{
  g_autoptr (CounsellingView) view = counselling_open (other, "SIM-SIGNED-T21", NULL);
  const Risk *risk = &view->result.analysis->risk[CHROM_21];
  drive_expect ("High risk: Trisomy 21");
  drive_expect ("Of 100 pregnancies with this result");
  expect_chance (risk->prior);
  expect_chance (risk->ppv);
  g_assert_false (drive_shows ("Male"));
  drive_check_screen ("counsel-high-risk");

  gint64 revision = session_revision (other);
  drive_type ("Chance from other screening", "1:20");
  drive_expect ("What if: not the signed result");
  drive_expect ("1 in 20");
  drive_check_screen ("counsel-what-if");
  drive_type ("Maternal age", "400");
  g_assert_false (drive_shows ("What if: not the signed result"));
  drive_check_screen ("counsel-what-if-wrong");
  drive_click ("Reset");
  expect_chance (risk->prior);
  g_assert_cmpint (session_revision (other), ==, revision);

  drive_click ("Trisomy 18");
  drive_expect ("NPV over 99%");
}

static void
save_handout (void)
{
  const char *path = test_scratch ("handout.pdf");
  drive_click ("Patient Handout");
  drive_check_screen ("counsel-handout");
  drive_answer_chooser (path, NULL);
  drive_click ("Save…");
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);
  g_autoptr (PopplerDocument) pdf = poppler_document_new_from_file (uri, NULL, NULL);
  g_assert_cmpint (poppler_document_get_n_pages (pdf), ==, 1);
  g_autoptr (PopplerPage) page = poppler_document_get_page (pdf, 0);
  g_autofree char *text = poppler_page_get_text (page);
  g_assert_nonnull (strstr (text, "High risk: Trisomy 21"));
}

static void
follow_up (void)
{
  drive_click ("Follow-Up");
  drive_expect ("Nobody has been told yet");
  drive_click ("Record Who Was Told…");
  drive_type ("Who was told", "The patient & <b>her partner</b>");
  drive_type ("Note (optional)", "Amniocentesis booked.");
  drive_click ("Record");
  drive_expect ("The patient & <b>her partner</b>");

  drive_click ("Record Outcome…");
  drive_click ("Record");
  drive_expect ("Choose the outcome");
  drive_choose ("Outcome", "Trisomy 21");
  drive_choose ("Known from", "Amniocentesis");
  drive_check_screen ("counsel-outcome-form");
  drive_click ("Record");
  drive_expect ("Amniocentesis, recorded by");
}

static void
test_high_risk_to_outcome (void)
{
  Session *other = fixture_session (fixture_open_as ("counsellor"), "counsellor");
  g_assert_false (drive_shows ("SIM-GREY"));
  drive_check_screen ("counsel-list");
  drive_open_row ("SIM-SIGNED-T21");
  drive_click ("Counselling");
  explain_high_risk (other);
  save_handout ();
  follow_up ();

  g_autoptr (CounsellingView) view = counselling_open (other, "SIM-SIGNED-T21", NULL);
  g_assert_cmpuint (view->disclosures->len, ==, 1);
  g_assert_cmpint (((OutcomeRecord *) view->outcomes->pdata[0])->outcome.affected, ==, 1 << CHROM_21);
}

static void
test_other_results (void)
{
  Session *geneticist = fixture_session (fixture_open_as ("counsellor"), "geneticist");
  open_page ("SIM-FIRST-DRAW", "counsel");
  drive_expect ("This does not mean that the risk is low");
  drive_expect ("too little DNA from the placenta");
  g_assert_false (drive_shows ("NPV"));
  drive_check_screen ("counsel-no-result");

  open_page ("SIM-PLACENTAL", "follow-up");
  drive_expect ("No chromosome condition found");
  drive_check_screen ("counsel-follow-up");

  open_page ("SIM-AMENDED", "counsel");
  drive_expect ("The earlier report is superseded");
  drive_check_screen ("counsel-amended");

  open_page ("SIM-SIGNED-LOW", "counsel");
  drive_expect ("Predicted fetal sex: Male");
  drive_check_screen ("counsel-low-risk");

  /* In another process, while the result is on screen. */
  g_assert_true (report_withdraw (geneticist, "SIM-SIGNED-LOW", TOKEN_ANY, "Tubes were swapped.", NULL));
  drive_expect ("Tubes were swapped.");
  g_assert_false (drive_shows ("Low risk"));
  drive_check_screen ("counsel-withdrawn");
}

int
main (int argc, char **argv)
{
  drive_init (&argc, &argv);
  g_test_add_func ("/counsellor/high-risk-to-outcome", test_high_risk_to_outcome);
  g_test_add_func ("/counsellor/other-results", test_other_results);
  return g_test_run ();
}
