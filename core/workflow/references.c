#include "workflow/references.h"

#include "base/i18n.h"
#include "workflow/consent.h"
#include "workflow/dossier.h"
#include "workflow/roster.h"
#include "workflow/stored.h"

/* The lots that a reference was built from need no acceptance of their own. */
static void
activate (Db *db, int number, gboolean approved)
{
  const Actor *actor = db_actor (db);
  g_autofree char *reason = g_strdup_printf ("reference %d", number);
  g_autoptr (GPtrArray) lots = query_unaccepted_lots (db, number);
  db_add (db, &activations_table, &(StoredActivation){ 0, number, approved, actor->name, actor->time });
  for (guint i = 0; i < lots->len; i++) {
    const char *lot = ((StoredAcceptance *) lots->pdata[i])->lot;
    db_add (db, &lot_acceptances_table, &(StoredAcceptance){ 0, lot, reason, actor->name, actor->time });
    cases_refresh (db, query_pregnancies_of_lot (db, lot));
  }
}

static void
add_members (Db *db, int number, const ReferenceSummary *summary, const Roster *roster)
{
  g_autoptr (GHashTable) used = g_hash_table_new (g_str_hash, g_str_equal);
  for (int i = 0; i < summary->n_members; i++)
    if (summary->members[i].state == MEMBER_USED)
      g_hash_table_add (used, summary->members[i].sample_id);
  for (guint i = 0; i < roster->rows->len; i++) {
    const StoredCase *row = roster->rows->pdata[i];
    if (g_hash_table_contains (used, row->sample_id))
      db_add (db, &members_table, &(StoredMember){ 0, number, row->id, row->details });
  }
}

int
reference_store (Session *session, StoredReference row, const Reference *reference, const Roster *roster,
                 GError **error)
{
  const ReferenceSummary *summary = reference_summary (reference);
  g_autoptr (GBytes) models = reference_pack (reference);
  g_autoptr (GBytes) packed_summary = reference_summary_pack (summary);
  g_autofree char *settings = settings_to_string (&summary->settings);
  row.settings = settings;
  row.n_controls = summary->n_controls;
  row.n_training = summary->n_training;
  for (int i = 0; i < summary->n_members; i++)
    row.n_left_out += summary->members[i].state != MEMBER_USED;

  g_autoptr (Db) db = session_write (session, PERMIT_LABORATORY);
  row.author = db_actor (db)->name;
  row.time = db_actor (db)->time;
  int number = db_add (db, &reference_versions_table, &row);
  db_add_data (db, "reference_summaries", number, packed_summary);
  db_add_data (db, "reference_models", number, models);
  add_members (db, number, summary, roster);
  if (number == 1)
    activate (db, number, FALSE);
  audit_log (db, ACTION_TRAIN, NULL, "reference %d: %s", number, settings);
  return db_commit (db, error) ? number : 0;
}

int
reference_train (Session *session, const Settings *settings, const Job *job, GError **error)
{
  g_autoptr (Session) own = session_fork (session);
  g_autoptr (Db) db = session_write (own, PERMIT_LABORATORY);
  StoredReference row = { .genome = db_last_id (db, genomes_table.table),
                          .last_sample = db_last_id (db, samples_table.table),
                          .software = CHORION_VERSION };
  g_autoptr (GcTrack) gc = genome_load (db, row.genome);
  g_autoptr (Roster) roster = db_commit (db, error) ? roster_load (own, ROSTER_TRAINING, error) : NULL;
  g_autoptr (Reference) reference =
      roster ? reference_build (&roster->cohort, gc, settings, job, error) : NULL;
  return reference ? reference_store (own, row, reference, roster, error) : 0;
}

#define ROW ReferenceRow
static const Shape reference_shape =
    SHAPE (NULL, COLUMN_AS (number, "id"), COLUMN_AS (created, "time"), COLUMN (approved),
           COLUMN_AS (created_by, "author"), COLUMN (approved_by), COLUMN (settings), COLUMN (active),
           COLUMN (n_controls), COLUMN (n_training), COLUMN (n_left_out));

GPtrArray *
references_list (Session *session, GError **error)
{
  g_autoptr (Db) db = session_read (session, PERMIT_LABORATORY);
  g_autoptr (GPtrArray) rows = query_references (db, &reference_shape);
  return commit_with (db, rows, error);
}

ReferenceSummary *
reference_get_summary (Session *session, int number, GError **error)
{
  g_autoptr (Db) db = session_read (session, PERMIT_LABORATORY);
  g_autoptr (GBytes) data = db_get_data (db, "reference_summaries", reference_find (db, number), TRUE);
  gboolean locked = sex_is_locked (db);
  ReferenceSummary *summary = db_commit (db, error) ? reference_summary_unpack (data, error) : NULL;
  if (summary && locked)
    sex_remove_from_summary (summary);
  return summary;
}

gboolean
reference_approve (Session *session, int number, GError **error)
{
  g_autoptr (Db) db = session_write (session, PERMIT_MANAGE);
  number = reference_find (db, number ? number : db_last_id (db, reference_versions_table.table));
  if (number != reference_find (db, 0) || !query_is_approved (db, number)) {
    activate (db, number, TRUE);
    audit_log (db, ACTION_APPROVE, NULL, "reference %d", number);
  }
  return db_commit (db, error);
}
