#include "workflow/trends.h"

#include "project/lists.h"
#include "stats/proportion.h"
#include "workflow/dossier.h"

#define ROW TrendRow
static const Shape trend_shape = SHAPE (NULL, COLUMN (name));
#undef ROW

GPtrArray *
trends_list (Session *session, TrendGroup group, GError **error)
{
  static const char *const columns[N_TREND_GROUPS] = {
    [TREND_BY_RUN] = "run", [TREND_BY_LOT] = "lot", [TREND_BY_INSTRUMENT] = "instrument"
  };
  g_autoptr (Db) db = session_read (session, PERMIT_LABORATORY);
  g_autoptr (GPtrArray) groups = list_groups (db, columns[group], NULL);
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func (row_free);
  for (guint i = 0; i < groups->len; i++) {
    const CaseGroup *cases = groups->pdata[i];
    TrendRow *row = row_new (&trend_shape);
    *row = (TrendRow){ g_strdup (cases->name),
                       cases->imported,
                       cases->n_cases,
                       cases->n_cases - cases->n_waiting,
                       cases->n_signed,
                       cases->median_reads,
                       cases->median_fetal_fraction,
                       cases->no_call_rate,
                       cases->grey_rate,
                       cases->positive_rate,
                       cases->median_hours_to_sign };
    g_ptr_array_add (rows, row);
  }
  return commit_with (db, rows, error);
}

typedef struct {
  int asked, affected;
  CallSets calls;
} Followed;

#define ROW Followed
static const Shape followed_shape = SHAPE (NULL, COLUMN (asked), COLUMN (affected), CALL_COLUMNS);

static Rate
rate_of (int hits, int misses)
{
  Proportion proportion = proportion_of (hits, hits + misses);
  return (Rate){ hits, hits + misses, proportion.estimate, proportion.low, proportion.high };
}

static Performance
performance_of (const GPtrArray *reports, int condition)
{
  int affected[N_CALLS] = { 0 }, unaffected[N_CALLS] = { 0 }, unknown[N_CALLS] = { 0 }, n = 0, n_unknown = 0;
  for (guint i = 0; i < reports->len; i++) {
    const Followed *report = reports->pdata[i];
    if (!(report->asked >> condition & 1))
      continue;
    int *tally = report->affected == NO_OUTCOME      ? unknown
                 : report->affected >> condition & 1 ? affected
                                                     : unaffected;
    tally[call_in (report->calls, condition)]++;
    n++;
    n_unknown += tally == unknown;
  }
  int missed = affected[CALL_GREY_ZONE] + affected[CALL_NO_CALL];
  return (Performance){
    .condition = condition,
    .sensitivity = rate_of (affected[CALL_HIGH_RISK], affected[CALL_LOW_RISK]),
    .specificity = rate_of (unaffected[CALL_LOW_RISK], unaffected[CALL_HIGH_RISK]),
    .ppv = rate_of (affected[CALL_HIGH_RISK], unaffected[CALL_HIGH_RISK]),
    .npv = rate_of (unaffected[CALL_LOW_RISK], affected[CALL_LOW_RISK]),
    .unresolved = missed + unaffected[CALL_GREY_ZONE] + unaffected[CALL_NO_CALL],
    .unresolved_affected = missed,
    .follow_up = rate_of (n - n_unknown, n_unknown),
    .follow_up_high_risk =
        rate_of (affected[CALL_HIGH_RISK] + unaffected[CALL_HIGH_RISK], unknown[CALL_HIGH_RISK]),
  };
}

GPtrArray *
performance_list (Session *session, GError **error)
{
  g_autoptr (Db) db = session_read (session, PERMIT_LABORATORY);
  g_autoptr (GPtrArray) reports = query_followed_reports (db, &followed_shape);
  if (!db_commit (db, error))
    return NULL;
  GPtrArray *list = g_ptr_array_new_with_free_func (g_free);
  for (int i = -N_COMMON; i < N_CONDITIONS; i++) {
    Performance row = performance_of (reports, i < 0 ? common_chroms[i + N_COMMON] : i);
    gboolean seen = row.follow_up_high_risk.n || row.sensitivity.n || row.unresolved_affected;
    if (i < 0 || (seen && chrom_common_index (i) < 0))
      g_ptr_array_add (list, g_memdup2 (&row, sizeof row));
  }
  return list;
}
