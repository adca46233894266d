/* Plays five weeks of a laboratory's work, through the same functions that its users would call. */
#include "workflow/demo/demo.h"

#include <glib/gstdio.h>

#include "workflow/analysing.h"
#include "workflow/counselling.h"
#include "workflow/demo/cases.h"
#include "workflow/demo/samples.h"
#include "workflow/policy.h"
#include "workflow/references.h"
#include "workflow/signing.h"
#include "workflow/users.h"
#include "workflow/worklist.h"

#define HOUR ((gint64) 3600)
#define LAB_SEED 21

static const struct {
  int bin_size, n_controls, n_training, n_routine;
} sizes[] = {
  [DEMO_FULL] = { 250000, 60, 240, 12 },
  [DEMO_SMALL] = { 1000000, 30, 70, 2 },
};

static gboolean
act_as (const Demo *demo, UserRole role, GError **error)
{
  return session_sign_in (demo->session, user_role_key (role), DEMO_PASSWORD, error);
}

static gboolean
add_user (const Demo *demo, UserRole role, const char *name, GError **error)
{
  return user_add_demo (demo->session, user_role_key (role), name, role, DEMO_PASSWORD, error);
}

static gboolean
open_laboratory (const Demo *demo, GError **error)
{
  /* These runs are far richer in failures than a real one. */
  const char *const policy[] = { "laboratory=Chorion Demo Laboratory",
                                 "address=A made-up laboratory\nSimulated samples only",
                                 "run_max_no_call_rate=0.5", "idle_minutes=0", NULL };
  Settings settings = settings_default ();
  session_set_time (demo->session, demo_run_time (demo, 0));
  return add_user (demo, USER_MANAGER, "Demo Manager", error) && act_as (demo, USER_MANAGER, error) &&
         add_user (demo, USER_GENETICIST, "Demo Geneticist", error) &&
         add_user (demo, USER_COUNSELLOR, "Demo Counsellor", error) &&
         policy_set (demo->session, policy, error) && demo_import_baseline (demo, error) &&
         reference_train (demo->session, &settings, demo->job, error) &&
         reference_approve (demo->session, 0, error) && act_as (demo, USER_GENETICIST, error);
}

static gboolean
screen_run (const Demo *demo, int run, GError **error)
{
  g_auto (Batch) batch = { 0 };
  session_set_time (demo->session, demo_run_time (demo, run));
  return demo_import_run (demo, run, error) &&
         analyse_samples (demo->session, NULL, demo->job, &batch, error) && demo_check (&batch, error);
}

static gboolean
sign (const Demo *demo, const SignRequest *requests, int n, GError **error)
{
  g_auto (Batch) batch = { 0 };
  return sign_cases (demo->session, requests, n, DEMO_PASSWORD, demo->job, &batch, error) &&
         demo_check (&batch, error);
}

static gboolean
accept_and_sign_run (const Demo *demo, int run, GError **error)
{
  session_set_time (demo->session, demo_run_time (demo, run) + (18 + run * 7 % 11) * HOUR);
  g_autofree char *name = demo_run_name (run);
  g_autoptr (GPtrArray) rows = worklist_rows (demo->session, &(WorklistQuery){ .run = name }, error);
  if (!rows)
    return FALSE;
  g_autofree SignRequest *requests = g_new (SignRequest, rows->len);
  for (guint i = 0; i < rows->len; i++) {
    const WorklistRow *row = rows->pdata[i];
    requests[i] = (SignRequest){ row->sample_id, TOKEN_ANY };
    if (row->flags && !case_accept (demo->session, row->sample_id, TOKEN_ANY, NULL, error))
      return FALSE;
  }
  return sign (demo, requests, (int) rows->len, error);
}

static gboolean
amend (const Demo *demo, const char *sample_id, GError **error)
{
  g_autoptr (CaseView) view = case_open (demo->session, sample_id, error);
  return view && clinical_set (&view->clinical, CLINICAL_GESTATIONAL_AGE, "13+2", error) &&
         case_correct (demo->session, sample_id, view->token, &view->clinical,
                       "Gestation corrected after the dating scan", error) &&
         case_accept (demo->session, sample_id, TOKEN_ANY, NULL, error) &&
         sign (demo, &(SignRequest){ sample_id, TOKEN_ANY }, 1, error);
}

static gboolean
follow_up (const Demo *demo, const char *sample_id, int run, const char *outcome_text, GError **error)
{
  g_autofree char *told = demo_date (demo_run_time (demo, run) + 48 * HOUR);
  g_autofree char *known = demo_date (demo_run_time (demo, run + 1));
  Outcome outcome;
  return disclosure_record (demo->session, sample_id, "The patient", told, NULL, error) &&
         outcome_parse (outcome_text, &outcome, error) &&
         outcome_record (demo->session, sample_id, outcome, "Simulated amniocentesis", known, error);
}

/* The latest signed run is left for the counsellor to work on. */
static gboolean
counsel (const Demo *demo, GError **error)
{
  session_set_time (demo->session, demo_run_time (demo, FIRST_OPEN_RUN - 1) + 48 * HOUR);
  if (!amend (demo, "SIM-AMENDED", error) || !act_as (demo, USER_COUNSELLOR, error))
    return FALSE;
  for (const DemoCase *item = demo_cases; item->sample_id; item++)
    if (item->outcome && !follow_up (demo, item->sample_id, item->run, item->outcome, error))
      return FALSE;
  for (int run = 1; run < FIRST_OPEN_RUN - 1; run++)
    for (int i = 0; i < demo->n_routine - run + 1; i++) {
      g_autofree char *sample_id = demo_routine_id (run, i);
      if (!follow_up (demo, sample_id, run, "euploid", error))
        return FALSE;
    }
  return act_as (demo, USER_GENETICIST, error);
}

static gboolean
play (const Demo *demo, GError **error)
{
  if (!open_laboratory (demo, error))
    return FALSE;
  for (int run = 1; run < FIRST_OPEN_RUN; run++)
    if (!screen_run (demo, run, error) || !accept_and_sign_run (demo, run, error))
      return FALSE;
  if (!counsel (demo, error))
    return FALSE;
  for (int run = FIRST_OPEN_RUN; run <= N_DEMO_RUNS; run++)
    if (!screen_run (demo, run, error))
      return FALSE;
  session_set_time (demo->session, 0);
  session_sign_out (demo->session);
  return TRUE;
}

Session *
demo_create (const char *path, DemoSize size, const Job *job, GError **error)
{
  Session *session = session_create (path, &(ProjectOptions){ .simulated = TRUE }, job, error);
  if (!session)
    return NULL;
  g_autoptr (SimLab) lab =
      sim_lab_new (&(SimLabOptions){ .grid = grid_make (BUILD_GRCH37, sizes[size].bin_size),
                                     .seed = LAB_SEED,
                                     .stranded = TRUE,
                                     .paired = TRUE,
                                     .read_gc = TRUE });
  Demo demo = { session,
                job,
                lab,
                sizes[size].n_controls,
                sizes[size].n_training,
                sizes[size].n_routine,
                g_get_real_time () / G_USEC_PER_SEC };
  if (play (&demo, error))
    return session;
  session_unref (session);
  g_unlink (path);
  return NULL;
}
