/* Reading and exporting the audit trail. */
#include <json-glib/json-glib.h>

#include "report/csv.h"
#include "workflow/access.h"
#include "workflow/audit-rows.h"
#include "workflow/exports.h"

#define ENTRIES_AT_ONCE 2000

#define ROW AuditEntry
const Shape audit_entry_shape = SHAPE (NULL, COLUMN_AS (number, "id"), COLUMN (time), COLUMN (user),
                                       COLUMN (action), COLUMN (sample_id), COLUMN (detail), COLUMN (hash));

/* So that an action is found by the words on screen as well as by its key. */
static char *
labels_by_key (void)
{
  g_autoptr (JsonNode) labels = json_node_new (JSON_NODE_OBJECT);
  json_node_take_object (labels, json_object_new ());
  for (Action action = 0; action < N_ACTIONS; action++)
    json_object_set_string_member (json_node_get_object (labels), action_key (action),
                                   audit_action_label (action_key (action)));
  return json_to_string (labels, FALSE);
}

static EntryFilter
filter_for (const AuditQuery *query, const char *labels)
{
  return (EntryFilter){ .sample_id = query->sample_id,
                        .search = query->search,
                        .labels = labels,
                        .changes_only = query->changes_only,
                        .offset = query->offset,
                        .limit = query->limit };
}

int
audit_count (Session *session, const AuditQuery *query, GError **error)
{
  g_autofree char *labels = labels_by_key ();
  EntryFilter filter = filter_for (query, labels);
  g_autoptr (Db) db = session_read (session, PERMIT_LABORATORY);
  int n = list_count_entries (db, &filter);
  return db_commit (db, error) ? n : -1;
}

static GPtrArray *
load_entries (Session *session, const EntryFilter *filter, GError **error)
{
  g_autoptr (Db) db = session_read (session, PERMIT_LABORATORY);
  g_autoptr (GPtrArray) entries = list_entries (db, &audit_entry_shape, filter);
  return commit_with (db, entries, error);
}

GPtrArray *
audit_list (Session *session, const AuditQuery *query, GError **error)
{
  g_autofree char *labels = labels_by_key ();
  EntryFilter filter = filter_for (query, labels);
  return load_entries (session, &filter, error);
}

static void
add_row (GString *table, const AuditEntry *entry)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_utc (entry->time);
  g_autofree char *when = time ? g_date_time_format_iso8601 (time) : NULL;
  const char *cells[] = { when, entry->user, entry->action, entry->sample_id, entry->detail, entry->hash };
  g_string_append_printf (table, "%" G_GINT64_FORMAT ",", entry->number);
  for (gsize i = 0; i < G_N_ELEMENTS (cells); i++)
    csv_text (table, cells[i]);
  csv_end_row (table);
}

gboolean
export_audit (Session *session, GOutputStream *out, GError **error)
{
  g_autoptr (GString) table = g_string_new ("entry,time,user,action,sample_id,detail,hash,");
  csv_end_row (table);
  if (!session_log (session, PERMIT_LABORATORY, ACTION_EXPORT, NULL, "audit trail", error))
    return FALSE;
  for (EntryFilter filter = { .from = 1, .limit = ENTRIES_AT_ONCE };; g_string_truncate (table, 0)) {
    g_autoptr (GPtrArray) entries = load_entries (session, &filter, error);
    if (!entries)
      return FALSE;
    for (guint i = 0; i < entries->len; i++) {
      add_row (table, entries->pdata[i]);
      filter.from = ((AuditEntry *) entries->pdata[i])->number + 1;
    }
    if (!g_output_stream_write_all (out, table->str, table->len, NULL, NULL, error))
      return FALSE;
    if (entries->len < ENTRIES_AT_ONCE)
      return TRUE;
  }
}
