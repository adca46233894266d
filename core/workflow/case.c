#include "workflow/case.h"

#include "base/i18n.h"
#include "workflow/audit-rows.h"
#include "workflow/holds.h"
#include "workflow/issue.h"
#include "workflow/patients.h"
#include "workflow/stored.h"

const char *
sample_role_label (SampleRole role)
{
  static const char *const labels[N_SAMPLE_ROLES] = {
    [ROLE_CASE] = N_ ("Case"),
    [ROLE_CONTROL] = N_ ("Control"),
    [ROLE_TRAINING] = N_ ("Training sample"),
    [ROLE_MALE] = N_ ("Adult male"),
    [ROLE_NTC] = N_ ("No-template control"),
    [ROLE_RUN_CONTROL] = N_ ("Run control"),
  };
  return _ (labels[role]);
}

static void
repeat_free (gpointer data)
{
  Repeat *repeat = data;
  g_free (repeat->sample_id);
  g_free (repeat->run);
  g_free (repeat->collected);
  analysis_free (repeat->analysis);
  g_free (repeat);
}

static GPtrArray *
load_repeats (Db *db, const Dossier *dossier)
{
  GPtrArray *repeats = g_ptr_array_new_with_free_func (repeat_free);
  g_autoptr (GPtrArray) samples = query_pregnancy (db, dossier->details->pregnancy);
  gboolean earlier = TRUE;
  for (guint i = 0; i < samples->len; i++) {
    const StoredCase *row = samples->pdata[i];
    if (row->id == dossier->sample->id) {
      earlier = FALSE;
      continue;
    }
    Repeat *repeat = g_new (Repeat, 1);
    *repeat = (Repeat){ g_strdup (row->sample_id),
                        g_strdup (row->run),
                        g_strdup (row->collected),
                        earlier,
                        row->status,
                        row->flags,
                        row->gestational_weeks,
                        row->analysis ? analysis_load_shown (db, row->analysis, NULL) : NULL };
    g_ptr_array_add (repeats, repeat);
  }
  return repeats;
}

static GPtrArray *
load_reports (Db *db, const Dossier *dossier)
{
  GPtrArray *reports = g_ptr_array_new_with_free_func (row_free);
  g_autoptr (GPtrArray) stored = db_all (db, &reports_table, "sample", dossier->sample->id);
  for (guint i = 0; i < stored->len; i++)
    g_ptr_array_add (reports, report_row_load (db, stored->pdata[i]));
  return reports;
}

/* A run of comments by one user is one event: each pause in typing made an entry. */
static GPtrArray *
load_history (Db *db, const char *sample_id)
{
  GPtrArray *entries =
      list_entries (db, &audit_entry_shape, &(EntryFilter){ .sample_id = sample_id, .changes_only = TRUE });
  for (int i = (int) entries->len - 1; i > 0; i--) {
    const AuditEntry *entry = entries->pdata[i], *next = entries->pdata[i - 1];
    if (g_str_equal (entry->action, action_key (ACTION_COMMENT)) &&
        g_str_equal (next->action, entry->action) && g_str_equal (next->user, entry->user))
      g_ptr_array_remove_index (entries, i);
  }
  return entries;
}

static char *
find_obstacle (Db *db, const Dossier *dossier)
{
  if (!db_ok (db))
    return NULL;
  db_begin_part (db);
  if (require_signable (db, dossier))
    require_run_free (db, dossier->sample->run);
  g_autoptr (GError) obstacle = db_end_part (db);
  return obstacle ? g_strdup (obstacle->message) : NULL;
}

#define ROW Comment
static const Shape comment_shape =
    SHAPE (NULL, COLUMN (login), COLUMN_AS (name, "author"), COLUMN (text), COLUMN (time));

static CaseView *
view_from (Db *db, const Dossier *dossier)
{
  const StoredSample *sample = dossier->sample;
  CaseView *view = g_new (CaseView, 1);
  *view = (CaseView){ .sample_id = g_strdup (sample->sample_id),
                      .run = g_strdup (sample->run),
                      .lot = g_strdup (sample->lot),
                      .instrument = g_strdup (sample->instrument),
                      .file = g_strdup (sample->file),
                      .role = sample->role,
                      .imported = sample->imported,
                      .token = dossier->listed->token,
                      .outcome = outcome_of (dossier->listed->affected),
                      .tallies = tallies_unpack (sample->tallies),
                      .status = dossier->status,
                      .flags = dossier->flags,
                      .asked = dossier->asked,
                      .sex_locked = dossier->policy->sex_locked,
                      .lacks_identifiers = patient_lacks_identifiers (&dossier->clinical),
                      .failed_before = dossier->failed_before,
                      .message = dossier->decision ? g_strdup (dossier->decision->message) : NULL,
                      .decided_by = dossier->decision ? g_strdup (dossier->decision->author) : NULL,
                      .decided_at = dossier->decision ? dossier->decision->time : 0,
                      .amendment_reason = dossier_amendment_reason (dossier),
                      .obstacle = find_obstacle (db, dossier),
                      .reports = load_reports (db, dossier),
                      .repeats = load_repeats (db, dossier),
                      .comments = query_comments (db, &comment_shape, sample->id),
                      .history = load_history (db, sample->sample_id) };
  clinical_copy (&view->clinical, &dossier->clinical);
  for (int condition = 0; condition < N_CONDITIONS; condition++) {
    view->verdicts[condition] = dossier->verdicts[condition];
    view->reasons[condition] = g_strdup (dossier->reasons[condition]);
  }
  if (dossier->analysis) {
    view->analysis = analysis_load_shown (db, dossier->analysis->id, &view->profile);
    view->analysis_number = dossier->analysis->id;
    view->reference = dossier->analysis->reference;
    view->reference_approved = query_is_approved (db, view->reference);
  }
  return view;
}

CaseView *
case_open (Session *session, const char *sample_id, GError **error)
{
  g_autoptr (Db) db = session_read (session, PERMIT_LABORATORY);
  g_autoptr (Dossier) dossier = dossier_find (db, sample_id);
  g_autoptr (CaseView) view = dossier ? view_from (db, dossier) : NULL;
  return db_commit (db, error) && session_log_view (session, sample_id, "case", error)
             ? g_steal_pointer (&view)
             : NULL;
}

void
case_view_free (CaseView *view)
{
  if (!view)
    return;
  char *texts[] = { view->sample_id,        view->run,      view->lot,
                    view->instrument,       view->file,     view->decided_by,
                    view->amendment_reason, view->obstacle, view->message };
  GPtrArray *lists[] = { view->reports, view->repeats, view->comments, view->history };
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    g_free (texts[i]);
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    g_ptr_array_unref (lists[i]);
  for (int condition = 0; condition < N_CONDITIONS; condition++)
    g_free (view->reasons[condition]);
  clinical_clear (&view->clinical);
  analysis_free (view->analysis);
  profile_free (view->profile);
  g_free (view);
}

gboolean
case_comment (Session *session, const char *sample_id, const char *text, GError **error)
{
  g_autoptr (Db) db = session_write (session, PERMIT_CURATE);
  auto_row StoredSample *sample = sample_find (db, sample_id);
  const Actor *actor = db_actor (db);
  if (require_short (db, text)) {
    db_add (db, &comments_table,
            &(StoredComment){ 0, sample->id, actor->login, text_is_blank (text) ? "" : text, actor->name,
                              actor->time });
    audit_log (db, ACTION_COMMENT, sample_id, "%s", "");
  }
  return db_commit (db, error);
}
