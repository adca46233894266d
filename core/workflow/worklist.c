#include "workflow/worklist.h"

#include <math.h>

#include "base/i18n.h"
#include "project/lists.h"
#include "screen/names.h"
#include "workflow/dossier.h"
#include "workflow/patients.h"
#include "workflow/stored.h"

#define NEEDS_PERSON (1 << CASE_TO_AMEND | 1 << CASE_TO_REVIEW | 1 << CASE_WITHDRAWN)
#define CALL_FLAGS (1 << FLAG_HIGH_RISK | 1 << FLAG_GREY_ZONE | 1 << FLAG_NO_CALL)
#define MOST_CONDITIONS_NAMED 2

static CaseFilter
filter_for (const WorklistQuery *query, gboolean technical)
{
  static const char *const orders[N_SORTS] = {
    [SORT_URGENCY] = "status,gravity",
    [SORT_SAMPLE] = "sample_id COLLATE NOCASE",
    [SORT_PATIENT] = "fold(patient_name),patient_key",
    [SORT_RUN] = "run,sample_id",
    [SORT_RESULT] = "gravity",
    [SORT_FETAL_FRACTION] = "fetal_fraction",
    [SORT_READS] = "reads",
    [SORT_IMPORTED] = "imported,id",
    [SORT_SIGNED] = "signed_at",
  };
  CaseFilter filter = { .run = query->run,
                        .search = query->search,
                        .statuses = (1 << N_CASE_STATUSES) - 1,
                        .reported = !technical || query->show >= SHOW_SIGNED,
                        .untold = query->show == SHOW_UNTOLD,
                        .no_outcome = query->show == SHOW_NO_OUTCOME,
                        .order = orders[query->sort],
                        .descending = query->descending,
                        .offset = query->offset,
                        .limit = query->limit };
  if (query->show == SHOW_NEEDS_PERSON)
    filter.statuses = NEEDS_PERSON;
  else if (query->show == SHOW_UNSIGNED)
    filter.statuses &= ~(1 << CASE_SIGNED);
  if (!technical && (query->sort == SORT_FETAL_FRACTION || query->sort == SORT_READS))
    filter.order = orders[SORT_SAMPLE];
  return filter;
}

int
worklist_count (Session *session, const WorklistQuery *query, GError **error)
{
  CaseFilter filter = filter_for (query, session_may (session, PERMIT_LABORATORY));
  g_autoptr (Db) db = session_read (session, PERMIT_RESULTS);
  int n = list_count_cases (db, &filter);
  return db_commit (db, error) ? n : -1;
}

static void
add_remark (GString *why, const char *remark)
{
  g_string_append (g_string_append (why, why->len ? "; " : ""), remark);
}

static void
add_calls (GString *why, int conditions, Call call, int asked)
{
  if (conditions && (conditions == asked || __builtin_popcount (conditions) > MOST_CONDITIONS_NAMED) &&
      call == CALL_NO_CALL) {
    add_remark (why, call_label (call));
    return;
  }
  for (int condition = N_CONDITIONS - 1; condition >= 0; condition--) {
    if (conditions >> condition & 1) {
      g_autofree char *label = condition_label (condition);
      g_autofree char *remark = g_strdup_printf (C_ ("condition: call", "%s: %s"), label, call_label (call));
      add_remark (why, remark);
    }
  }
}

/* Only a row with an absent call needs its analysis. One that cannot be read must not take the list with it:
 * opening the case reports that. */
static void
add_reasons (GString *why, Session *session, gint64 analysis_id, int absent)
{
  g_autoptr (Db) db = session_read (session, PERMIT_LABORATORY);
  g_autoptr (Analysis) analysis = analysis_load_shown (db, analysis_id, NULL);
  if (!db_commit (db, NULL) || !analysis)
    return;
  int reasons = 0;
  for (int condition = 0; condition < N_CONDITIONS; condition++)
    if (absent >> condition & 1 && analysis->risk[condition].call == CALL_NO_CALL)
      reasons |= 1 << analysis->risk[condition].reason;
  for (int reason = REASON_NONE + 1; reason < N_REASONS; reason++)
    if (reasons >> reason & 1)
      add_remark (why, reason_label (reason));
}

/* The list has the patient ID and the name, but not the date of birth. */
static gboolean
lacks_identifiers (Session *session, const StoredCase *row)
{
  if (!row->patient_id == !row->patient_name)
    return !row->patient_id;
  g_autoptr (Db) db = session_begin (session, DB_READ);
  g_auto (Clinical) clinical;
  clinical_load (db, row->details, &clinical);
  return patient_lacks_identifiers (&clinical);
}

static char *
why_text (Session *session, const StoredCase *row)
{
  GString *why = g_string_new (NULL);
  gboolean tumour = row->flags >> FLAG_TUMOUR_PATTERN & 1;
  if (row->status == CASE_TO_AMEND)
    add_remark (why, row->amendment ? _ ("Amendment to sign") : _ ("Call changed since signing"));
  if (row->status != CASE_SIGNED && row->withdrawn)
    add_remark (why, _ ("Report withdrawn"));
  add_calls (why, row->calls.high, CALL_HIGH_RISK, row->asked);
  add_calls (why, row->calls.grey, CALL_GREY_ZONE, row->asked);
  if (row->calls.absent && !tumour) {
    add_calls (why, row->calls.absent, CALL_NO_CALL, row->asked);
    add_reasons (why, session, row->analysis, row->calls.absent);
  }
  if (row->flags & CALL_FLAGS && !(row->calls.high | row->calls.grey | row->calls.absent))
    add_remark (why, _ ("Overridden to low risk"));
  for (int flag = 0; flag < N_FLAGS; flag++)
    if ((row->flags & ~CALL_FLAGS) >> flag & 1)
      add_remark (why, flag_label (flag));
  if (row->status == CASE_READY && lacks_identifiers (session, row))
    add_remark (why, _ ("Needs two patient identifiers"));
  return g_string_free (why, why->len == 0);
}

#define ROW WorklistRow
static const Shape row_shape =
    SHAPE (NULL, COLUMN (sample_id), COLUMN (run), COLUMN (patient_id), COLUMN (patient_name), COLUMN (why));
#undef ROW

static WorklistRow *
row_from (Session *session, const StoredCase *listed, gboolean technical)
{
  WorklistRow *row = row_new (&row_shape);
  *row = (WorklistRow){ .sample_id = g_strdup (listed->sample_id),
                        .run = g_strdup (listed->run),
                        .patient_id = g_strdup (listed->patient_id),
                        .patient_name = g_strdup (listed->patient_name),
                        .status = listed->status,
                        .result = calls_by_gravity[listed->gravity],
                        .flags = technical ? listed->flags : 0,
                        .why = technical ? why_text (session, listed) : NULL,
                        .reads = technical ? listed->reads : NAN,
                        .fetal_fraction = technical ? listed->fetal_fraction : NAN,
                        .gestational_weeks = listed->gestational_weeks,
                        .imported = listed->imported,
                        .signed_at = listed->signed_at,
                        .report_version = listed->version,
                        .withdrawn = listed->withdrawn,
                        .countersigned = listed->countersigned,
                        .told = listed->told,
                        .has_outcome = listed->affected != NO_OUTCOME,
                        .token = listed->token };
  if (!technical && listed->withdrawn) {
    row->status = CASE_WITHDRAWN;
    row->result = CALL_NO_CALL;
  }
  return row;
}

GPtrArray *
worklist_rows (Session *session, const WorklistQuery *query, GError **error)
{
  gboolean technical = session_may (session, PERMIT_LABORATORY);
  CaseFilter filter = filter_for (query, technical);
  g_autoptr (Db) db = session_read (session, PERMIT_RESULTS);
  g_autoptr (GPtrArray) listed = list_cases (db, &filter);
  if (!db_commit (db, error))
    return NULL;
  GPtrArray *rows = g_ptr_array_new_full (listed->len, row_free);
  for (guint i = 0; i < listed->len; i++)
    g_ptr_array_add (rows, row_from (session, listed->pdata[i], technical));
  return rows;
}

typedef struct {
  const char *sample_id;
  int affected, fetuses;
  SexCall sex;
  gboolean both_sexes;
  CallSets calls;
  double reads, fetal_fraction, ffy, ffx, preface;
  GBytes *dosages;
} Point;

#define ROW Point
static const Shape point_shape =
    SHAPE (NULL, COLUMN (sample_id), COLUMN (affected), COLUMN (fetuses), COLUMN_BELOW (sex, N_SEX_CALLS),
           COLUMN (both_sexes), CALL_COLUMNS, COLUMN (reads), COLUMN (fetal_fraction), COLUMN (ffy),
           COLUMN (ffx), COLUMN (preface), COLUMN (dosages));

static PlotCase
plot_case_from (const Point *point, gboolean sex_locked)
{
  PlotCase plotted = { .sample_id = g_strdup (point->sample_id),
                       .outcome = outcome_of (point->affected),
                       .fetuses = point->fetuses,
                       .sex = sex_locked ? SEX_NO_CALL : point->sex,
                       .reads = point->reads,
                       .fetal_fraction = sex_locked && !point->both_sexes ? NAN : point->fetal_fraction,
                       .ffy = sex_locked ? NAN : point->ffy,
                       .ffx = sex_locked ? NAN : point->ffx,
                       .preface = sex_locked ? NAN : point->preface };
  const float *dosages = g_bytes_get_region (point->dosages, sizeof plotted.dosage, 0, 2);
  for (int chrom = 0; chrom < N_AUTOSOMES; chrom++) {
    plotted.dosage[chrom] = dosages ? dosages[chrom] : NAN;
    plotted.dosage_sd[chrom] = dosages ? dosages[N_AUTOSOMES + chrom] : NAN;
    plotted.call[chrom] = call_in (point->calls, chrom);
  }
  return plotted;
}

GArray *
cohort_points (Session *session, const char *run, GError **error)
{
  g_autoptr (Db) db = session_read (session, PERMIT_LABORATORY);
  g_autoptr (GPtrArray) points = list_points (db, &point_shape, run, MAX_PLOT_CASES);
  gboolean sex_locked = sex_is_locked (db);
  if (!db_commit (db, error))
    return NULL;
  GArray *cases = plot_cases_new ();
  for (guint i = 0; i < points->len; i++) {
    PlotCase plotted = plot_case_from (points->pdata[i], sex_locked);
    g_array_append_val (cases, plotted);
  }
  return cases;
}
