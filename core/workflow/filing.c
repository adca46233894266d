#include "workflow/filing.h"

#include "base/i18n.h"
#include "workflow/dossier.h"
#include "workflow/holds.h"
#include "workflow/pipeline.h"

typedef struct {
  Session *session;
  const char *const *assignments;
  const char *reason;
  GHashTable *runs; /* the names of those that were looked at, before any change */
  int n_for_training, n_for_analysis;
} Work;

static gboolean
trains (SampleRole role)
{
  return role == ROLE_CONTROL || role == ROLE_TRAINING || role == ROLE_MALE;
}

static gboolean
set_expected (StoredRefiling *filing, const char *text, GError **error)
{
  Outcome expected = { 0 };
  gboolean valid = outcome_parse (text, &expected, error);
  filing->expected = expected.affected;
  return valid;
}

static gboolean
assign (StoredRefiling *filing, const char *assignment, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (assignment, -1);
  g_auto (GStrv) parts = g_strsplit (valid, "=", 2);
  const char *key = parts[0] && parts[1] ? g_strstrip (parts[0]) : "";
  const char **text = g_str_equal (key, "run")          ? &filing->run
                      : g_str_equal (key, "lot")        ? &filing->lot
                      : g_str_equal (key, "instrument") ? &filing->instrument
                                                        : NULL;
  if (g_str_equal (key, "role"))
    return sample_role_parse (g_strstrip (parts[1]), &filing->role, error);
  if (g_str_equal (key, "expected"))
    return set_expected (filing, g_strstrip (parts[1]), error);
  if (!text)
    return fail (error, CHORION_ERROR_USAGE,
                 _ ("“%s” cannot be refiled. Use KEY=VALUE, with role, run, lot, instrument or expected."),
                 valid);
  g_free ((char *) *text);
  *text = *g_strstrip (parts[1]) || text == &filing->run ? g_strdup (parts[1]) : NULL;
  return TRUE;
}

static StoredRefiling *
new_filing (Db *db, const StoredSample *sample, const char *const *assignments)
{
  StoredRefiling *filing = row_new (&refilings_table);
  *filing = (StoredRefiling){ .sample = sample->id,
                              .role = sample->role,
                              .run = g_strdup (sample->run),
                              .lot = g_strdup (sample->lot),
                              .instrument = g_strdup (sample->instrument),
                              .expected = sample->expected };
  for (int i = 0; assignments[i] && require_short (db, assignments[i]); i++) {
    GError *error = NULL;
    assign (filing, assignments[i], &error);
    db_take_error (db, error);
  }
  if (filing->role != ROLE_RUN_CONTROL)
    filing->expected = 0;
  if (filing->role != sample->role && (trains (sample->role) || trains (filing->role)))
    filing->last_reference = db_last_id (db, reference_versions_table.table);
  if (filing->role != sample->role || !g_str_equal (filing->run, sample->run) ||
      filing->expected != sample->expected)
    filing->last_release = db_last_id (db, run_releases_table.table);
  return filing;
}

static void
add_change (GString *text, const char *key, const char *before, const char *after)
{
  if (g_strcmp0 (before, after) != 0)
    g_string_append_printf (text, "%s%s=“%s” → “%s”", text->len ? "; " : "", key, before ?: "", after ?: "");
}

/* Empty if nothing changes. */
static char *
changes_text (const StoredSample *sample, const StoredRefiling *filing)
{
  g_autofree char *expected_before = outcome_key (outcome_of (sample->expected));
  g_autofree char *expected_after = outcome_key (outcome_of (filing->expected));
  GString *text = g_string_new (NULL);
  add_change (text, "role", sample_role_key (sample->role), sample_role_key (filing->role));
  add_change (text, "run", sample->run, filing->run);
  add_change (text, "lot", sample->lot, filing->lot);
  add_change (text, "instrument", sample->instrument, filing->instrument);
  add_change (text, "expected", expected_before, expected_after);
  return g_string_free (text, FALSE);
}

/* Taking a case out of a held run, or the control that holds it, is as good as releasing the run. */
static void
check_run (Db *db, Work *work, const char *run)
{
  if (g_hash_table_add (work->runs, g_strdup (run)) && db_last_id (db, users_table.table) &&
      session_role (work->session) != USER_GENETICIST && run_is_held (db, run))
    db_fail (db, CHORION_ERROR_DENIED,
             _ ("The run “%s” is held, so only a geneticist may refile its samples. Sign in as one."), run);
}

static gboolean
refile (Db *db, Work *work, const char *sample_id)
{
  g_autoptr (Dossier) dossier = dossier_find (db, sample_id);
  if (!dossier)
    return FALSE;
  const StoredSample *sample = dossier->sample;
  auto_row StoredRefiling *filing = new_filing (db, sample, work->assignments);
  g_autofree char *changes = changes_text (sample, filing);
  if (!*changes)
    return FALSE;
  if (filing->role != sample->role && dossier->report)
    db_fail (db, CHORION_ERROR_RULE,
             _ ("%s has had a signed report, so it stays a case. To keep it out of references, correct its "
                "consent to reuse."),
             sample_id);
  check_run (db, work, sample->run);
  db_add (db, &refilings_table, filing);
  audit_log (db, ACTION_REFILE, sample_id, "%s: %s", changes, work->reason);
  case_refresh (db, sample->id);
  work->n_for_training += filing->last_reference != 0;
  work->n_for_analysis +=
      filing->role != sample->role && !dossier->analysis && sample_role_is_scored (filing->role);
  return TRUE;
}

static GStrv
chosen_samples (Db *db, const Selection *selection)
{
  if (selection->sample_ids)
    return g_strdupv ((GStrv) selection->sample_ids);
  g_autoptr (GPtrArray) rows = db_all (db, &cases_table, "run", selection->run);
  if (rows->len == 0)
    db_fail (db, CHORION_ERROR_NOT_FOUND, _ ("The project has no run “%s”. Check the name."), selection->run);
  GStrv sample_ids = g_new0 (char *, rows->len + 1);
  for (guint i = 0; i < rows->len; i++)
    sample_ids[rows->len - 1 - i] = g_strdup (((StoredCase *) rows->pdata[i])->sample_id);
  return sample_ids;
}

gboolean
samples_refile (Session *session, const Selection *selection, const char *const *assignments,
                const char *reason, Batch *batch, GError **error)
{
  g_autoptr (Session) own = session_fork (session);
  g_autoptr (Db) db = session_write (own, PERMIT_LABORATORY);
  if (db_last_id (db, users_table.table))
    session_require (own, db, PERMIT_CURATE);
  require_reason (db, reason);
  g_autoptr (GHashTable) runs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Work work = { own, assignments, reason, runs };
  g_auto (GStrv) sample_ids = chosen_samples (db, selection);
  int n = 0, n_changed = 0;
  for (; sample_ids[n] && db_ok (db); n++)
    n_changed += refile (db, &work, sample_ids[n]);
  if (!db_commit (db, error))
    return FALSE;
  batch->done += n_changed;
  batch->skipped += n - n_changed;
  if (work.n_for_training)
    messages_add (&batch->notes, "%s",
                  _ ("A reference never changes. For the new roles to count, train another and approve it."));
  if (work.n_for_analysis)
    messages_add (&batch->notes, "%s",
                  _ ("The samples that are now cases or run controls wait for analysis."));
  return TRUE;
}
