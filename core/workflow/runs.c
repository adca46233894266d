#include "workflow/runs.h"

#include <math.h>

#include "base/i18n.h"
#include "project/lists.h"
#include "screen/names.h"
#include "workflow/holds.h"

/* With fewer analysed cases, a run's medians and rates say more of its patients than of the run. */
#define FEWEST_FOR_LIMITS 12

/* A new kit can shift fragment sizes or coverage, and so every fetal fraction that Y does not measure. That
 * shows once the median of this many boys is this many SD out. */
#define FEWEST_BOYS 3
#define MOST_EXCESS 3.0

static const struct {
  const char *key, *label;
} hold_names[N_HOLDS] = {
  [HOLD_CONTROL_FAILED] = { "control_failed", N_ ("A run control failed") },
  [HOLD_CONTROL_WAITING] = { "control_waiting", N_ ("A run control is not analysed") },
  [HOLD_NTC_READS] = { "ntc_reads", N_ ("Reads in the no-template control") },
  [HOLD_FEW_READS] = { "few_reads", N_ ("Too few reads per sample") },
  [HOLD_LOW_FETAL_FRACTION] = { "low_fetal_fraction", N_ ("Low fetal fractions") },
  [HOLD_MANY_NO_CALLS] = { "many_no_calls", N_ ("Too many no-calls") },
  [HOLD_CONTROL_MISSING] = { "control_missing", N_ ("A control on the sheet is not imported") },
  [HOLD_FRACTIONS_READ_HIGH] = { "fractions_read_high", N_ ("Fetal fractions read higher than Y shows") },
};

const char *
hold_key (Hold hold)
{
  return hold_names[hold].key;
}

const char *
hold_label (Hold hold)
{
  return _ (hold_names[hold].label);
}

/* The conditions for which a run control did not give the expected call. Outside the common trisomies and
 * those expected of it, only a false high risk counts. */
static int
control_faults (const ControlSample *control)
{
  int unresolved = control->calls.grey | control->calls.absent;
  return (control->calls.high ^ control->expected) | (unresolved & SCREEN_BASIC);
}

/* The Hold that a control causes, or −1. */
static int
control_hold (const ControlSample *control, const Policy *policy)
{
  if (control->role == ROLE_NTC)
    return control->reads > policy->max_ntc_reads ? HOLD_NTC_READS : -1;
  if (!control->analysis)
    return HOLD_CONTROL_WAITING;
  return control_faults (control) ? HOLD_CONTROL_FAILED : -1;
}

static int
limit_holds (const CaseGroup *group, const Policy *policy)
{
  int holds = (group->n_excesses >= FEWEST_BOYS && group->median_excess > MOST_EXCESS)
              << HOLD_FRACTIONS_READ_HIGH;
  if (!*group->name || group->n_cases - group->n_waiting < FEWEST_FOR_LIMITS)
    return holds;
  return holds | (group->median_reads < policy->run_min_reads) << HOLD_FEW_READS |
         (group->median_fetal_fraction < policy->run_min_fetal_fraction) << HOLD_LOW_FETAL_FRACTION |
         (group->failure_rate > policy->run_max_no_call_rate) << HOLD_MANY_NO_CALLS;
}

typedef struct {
  int holds;
  gint64 last_control; /* the newest that causes one */
  gboolean held;
} Standing;

/* `controls` may include other runs'. */
static Standing
standing_of (Db *db, const CaseGroup *group, const GPtrArray *controls, const Policy *policy)
{
  g_autoptr (GPtrArray) missing = query_missing_controls (db, group->name);
  Standing standing = { limit_holds (group, policy) | (missing->len > 0) << HOLD_CONTROL_MISSING };
  gint64 refiled_after = 0;
  for (guint i = 0; i < controls->len; i++) {
    const ControlSample *control = controls->pdata[i];
    int hold = g_str_equal (control->run, group->name) ? control_hold (control, policy) : -1;
    if (hold >= 0) {
      standing.holds |= 1 << hold;
      standing.last_control = control->id;
      refiled_after = MAX (refiled_after, control->last_release);
    }
  }
  auto_row StoredRelease *release =
      standing.holds ? db_latest (db, &run_releases_table, "run", group->name) : NULL;
  standing.held =
      standing.holds && (!release || standing.holds & ~release->holds ||
                         standing.last_control > release->last_control || refiled_after >= release->id);
  return standing;
}

/* One run, with what it is judged by. */
typedef struct {
  GPtrArray *groups, *controls;
  Policy *policy;
  CaseGroup group;
  Standing standing;
} Run;

static void
run_clear (Run *run)
{
  g_ptr_array_unref (run->groups);
  g_ptr_array_unref (run->controls);
  policy_free (run->policy);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Run, run_clear)

static Run
run_load (Db *db, const char *name)
{
  Run run = { list_groups (db, "run", name),
              list_controls (db, name),
              policy_current (db),
              { .name = name,
                .median_reads = NAN,
                .median_fetal_fraction = NAN,
                .no_call_rate = NAN,
                .positive_rate = NAN } };
  if (run.groups->len)
    run.group = *(CaseGroup *) run.groups->pdata[0];
  run.standing = standing_of (db, &run.group, run.controls, run.policy);
  return run;
}

static Run
run_find (Db *db, const char *name)
{
  Run run = run_load (db, name);
  if (!run.groups->len && !run.controls->len)
    db_fail (db, CHORION_ERROR_NOT_FOUND, _ ("The project has no run “%s”. Check the name."), name);
  return run;
}

static char *
holds_text (int holds, const char *(*name) (Hold))
{
  GString *text = g_string_new (NULL);
  for (int hold = 0; hold < N_HOLDS; hold++)
    if (holds >> hold & 1)
      g_string_append_printf (text, "%s%s", text->len ? "; " : "", name (hold));
  return g_string_free (text, FALSE);
}

gboolean
run_is_held (Db *db, const char *name)
{
  g_auto (Run) run = run_load (db, name);
  return run.standing.held;
}

gboolean
require_run_free (Db *db, const char *name)
{
  g_auto (Run) run = run_find (db, name);
  g_autofree char *holds = holds_text (run.standing.holds, hold_label);
  if (run.standing.held)
    db_fail (db, CHORION_ERROR_RULE,
             _ ("The run “%s” is held (%s). A geneticist must record why it may go on."), name, holds);
  return db_ok (db);
}

static RunRow
run_row (const CaseGroup *group, Standing standing)
{
  return (RunRow){ g_strdup (group->name), group->imported,      group->n_cases,
                   group->n_waiting,       group->n_need_person, group->n_ready,
                   group->n_signed,        standing.holds,       standing.held };
}

#define ROW RunRow
static const Shape run_shape = SHAPE (NULL, COLUMN (name));
#undef ROW

GPtrArray *
runs_list (Session *session, GError **error)
{
  g_autoptr (Db) db = session_read (session, PERMIT_LABORATORY);
  g_auto (Run) all = { list_groups (db, "run", NULL), list_controls (db, NULL), policy_current (db) };
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func (row_free);
  for (int i = (int) all.groups->len - 1; i >= 0; i--) {
    RunRow *row = row_new (&run_shape);
    *row = run_row (all.groups->pdata[i], standing_of (db, all.groups->pdata[i], all.controls, all.policy));
    g_ptr_array_add (rows, row);
  }
  return commit_with (db, rows, error);
}

static char *
control_text (const ControlSample *control, const Policy *policy)
{
  if (control->role == ROLE_NTC) {
    g_autofree char *reads = number_text (control->reads, 0);
    g_autofree char *limit = number_text (policy->max_ntc_reads, 0);
    return g_strdup_printf (_ ("%s reads; at most %s are allowed."), reads, limit);
  }
  if (!control->analysis)
    return g_strdup (_ ("Not analysed yet."));
  GString *text = g_string_new (NULL);
  for (int condition = 0; condition < N_CONDITIONS; condition++) {
    if (!((control_faults (control) | control->expected) >> condition & 1))
      continue;
    g_autofree char *label = condition_label (condition);
    g_string_append (text, text->len ? " " : "");
    g_string_append_printf (text, _ ("%s: expected “%s”, found “%s”."), label,
                            call_label (control->expected >> condition & 1 ? CALL_HIGH_RISK : CALL_LOW_RISK),
                            call_label (call_in (control->calls, condition)));
  }
  if (!text->len)
    g_string_append (text, _ ("Low risk, as expected."));
  return g_string_free (text, FALSE);
}

#define ROW RunControl
static const Shape control_shape = SHAPE (NULL, COLUMN (sample_id), COLUMN (text));
#undef ROW

RunOverview *
run_overview (Session *session, const char *name, GError **error)
{
  g_autoptr (Db) db = session_read (session, PERMIT_LABORATORY);
  g_auto (Run) run = run_find (db, name);
  auto_row StoredRelease *release = db_latest (db, &run_releases_table, "run", name);
  g_autoptr (RunOverview) overview = g_new (RunOverview, 1);
  *overview = (RunOverview){ .row = run_row (&run.group, run.standing),
                             .lots = list_run_values (db, "lot", name),
                             .instruments = list_run_values (db, "instrument", name),
                             .median_reads = run.group.median_reads,
                             .median_fetal_fraction = run.group.median_fetal_fraction,
                             .no_call_rate = run.group.no_call_rate,
                             .positive_rate = run.group.positive_rate,
                             .controls = g_ptr_array_new_with_free_func (row_free),
                             .released_by = release ? g_strdup (release->author) : NULL,
                             .release_reason = release ? g_strdup (release->reason) : NULL,
                             .released = release ? release->time : 0 };
  for (guint i = 0; i < run.controls->len; i++) {
    const ControlSample *control = run.controls->pdata[i];
    RunControl *row = row_new (&control_shape);
    *row = (RunControl){ g_strdup (control->sample_id), control->role, control->reads,
                         control_hold (control, run.policy) < 0, control_text (control, run.policy) };
    g_ptr_array_add (overview->controls, row);
  }
  g_autoptr (GPtrArray) missing = query_missing_controls (db, name);
  for (guint i = 0; i < missing->len; i++) {
    const StoredListedControl *listed = missing->pdata[i];
    RunControl *row = row_new (&control_shape);
    *row = (RunControl){ g_strdup (listed->sample_id), listed->role, NAN, FALSE,
                         g_strdup (_ ("On the sheet, but not imported.")) };
    g_ptr_array_add (overview->controls, row);
  }
  return commit_with (db, overview, error);
}

void
run_overview_free (RunOverview *overview)
{
  if (!overview)
    return;
  g_free (overview->row.name);
  g_free (overview->lots);
  g_free (overview->instruments);
  g_ptr_array_unref (overview->controls);
  g_free (overview->released_by);
  g_free (overview->release_reason);
  g_free (overview);
}

gboolean
run_release (Session *session, const char *name, const char *reason, GError **error)
{
  g_autoptr (Db) db = session_write (session, PERMIT_DECIDE);
  g_auto (Run) run = run_find (db, name);
  if (!run.standing.held)
    db_fail (db, CHORION_ERROR_RULE, _ ("The run “%s” is not held, so there is nothing to release."), name);
  require_reason (db, reason);
  g_autofree char *holds = holds_text (run.standing.holds, hold_key);
  db_add (db, &run_releases_table,
          &(StoredRelease){ 0, name, run.standing.holds, run.standing.last_control, reason,
                            db_actor (db)->name, db_actor (db)->time });
  audit_log (db, ACTION_RELEASE_RUN, NULL, "%s (%s): %s", name, holds, reason);
  return db_commit (db, error);
}

#define ROW LotRow
static const Shape lot_shape = SHAPE (NULL, COLUMN (name), COLUMN (n_samples), COLUMN (first_used),
                                      COLUMN (accepted), COLUMN (accepted_by), COLUMN (reason));

GPtrArray *
lots_list (Session *session, GError **error)
{
  g_autoptr (Db) db = session_read (session, PERMIT_LABORATORY);
  g_autoptr (GPtrArray) rows = list_lots (db, &lot_shape);
  return commit_with (db, rows, error);
}

gboolean
lot_accept (Session *session, const char *lot, const char *reason, GError **error)
{
  g_autoptr (Db) db = session_write (session, PERMIT_CURATE);
  auto_row StoredCase *sample = db_latest (db, &cases_table, "lot", lot);
  auto_row StoredAcceptance *accepted = db_latest (db, &lot_acceptances_table, "lot", lot);
  if (!sample)
    db_fail (db, CHORION_ERROR_NOT_FOUND, _ ("No sample has the lot “%s”. Check the name."), lot);
  if (require_reason (db, reason) && !accepted) {
    db_add (db, &lot_acceptances_table,
            &(StoredAcceptance){ 0, lot, reason, db_actor (db)->name, db_actor (db)->time });
    audit_log (db, ACTION_ACCEPT_LOT, NULL, "%s: %s", lot, reason);
    cases_refresh (db, query_pregnancies_of_lot (db, lot));
  }
  return db_commit (db, error);
}
