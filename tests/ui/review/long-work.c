/* Lists that are longer than what the window holds, and work that takes a while. */
#include "simulate/simulate.h"
#include "ui/harness/drive.h"
#include "ui/harness/fixture.h"
#include "ui/task.h"
#include "workflow/import.h"

#define N_CASES 600

static Counts *
make_counts (int row, gpointer lab, GError **error)
{
  return sim_sample (lab, &(SimSample){ .seed = row, .reads = 2e6, .fetal_fraction = 0.1 });
}

static void
import_many (Session *session)
{
  g_autoptr (SimLab) lab = sim_lab_new (&(SimLabOptions){ .grid = grid_make (BUILD_GRCH37, 20000000) });
  g_autoptr (ImportPlan) plan = g_new0 (ImportPlan, 1);
  plan->rows = g_new0 (ImportRow, N_CASES);
  for (ImportRow *row = plan->rows; plan->n < N_CASES; row++) {
    row->sample_id = g_strdup_printf ("S%03d", plan->n++);
    clinical_init (&row->clinical);
  }
  g_auto (Batch) batch = { 0 };
  g_assert_true (
      import_samples (session, plan, &(ImportOptions){ NULL, make_counts, lab }, NULL, &batch, NULL));
  g_assert_cmpint (batch.done, ==, N_CASES);
}

static void
test_long_list (void)
{
  g_autoptr (Session) session = session_create (test_scratch ("Many.chorion"), NULL, NULL, NULL);
  drive_open (session_path (session));
  drive_click ("All Cases");
  drive_expect ("No Cases Yet");
  drive_check_screen ("empty-list");

  import_many (session);
  drive_expect ("until there is a reference");
  drive_action ("worklist.sort(0)");
  drive_cell ("S000");
  g_assert_false (drive_shows ("S599"));
  drive_keys ("ctrl+f Down End Return");
  drive_expect ("600 of 600");
  drive_expect ("S599");
  drive_expect ("Not Analysed");
  drive_check_screen ("not-analysed");
  drive_keys ("alt+Up");
  drive_expect ("S598");
}

static gboolean
work_until_cancelled (UiRequest *request, GError **error)
{
  job_report (request->job, "Half way", 0.5);
  while (job_continue (request->job, error))
    g_usleep (1000);
  return FALSE;
}

/* The harness waits for every task, so these steps run the main loop themselves. */
static void
wait_until_shown (const char *text)
{
  while (!drive_shows (text))
    g_main_context_iteration (NULL, TRUE);
}

static void
test_cancel (void)
{
  static const UiTask task = { .changes = TRUE, .progress = "Endless", .work = work_until_cancelled };
  fixture_open_as ("geneticist");
  GtkWidget *list = drive_find ("Cases");
  ui_run (list, &task, NULL);
  wait_until_shown ("Half way");
  ui_open_sample (list, "SIM-T21");
  wait_until_shown ("PPV");
  gtk_widget_activate_action (list, "main.close", NULL);
  wait_until_shown ("Wait for the work under way");
  drive_click ("Cancel");
  drive_expect ("Cancelled");
  g_assert_false (drive_shows ("Endless"));
}

static void
test_comment_survives_closing (void)
{
  const char *project = fixture_open_as ("geneticist");
  drive_open_row ("SIM-T21");
  gtk_text_buffer_set_text (gtk_text_view_get_buffer (GTK_TEXT_VIEW (drive_find ("Your comment"))),
                            "Last words", -1);
  drive_close ();
  g_autoptr (CaseView) view = case_open (fixture_session (project, "manager"), "SIM-T21", NULL);
  g_assert_cmpuint (view->comments->len, ==, 1);
  g_assert_cmpstr (((const Comment *) view->comments->pdata[0])->text, ==, "Last words");
}

int
main (int argc, char **argv)
{
  drive_init (&argc, &argv);
  g_test_add_func ("/long-work/long-list", test_long_list);
  g_test_add_func ("/long-work/cancel", test_cancel);
  g_test_add_func ("/long-work/comment-survives-closing", test_comment_survives_closing);
  return g_test_run ();
}
