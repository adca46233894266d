#include "project/trail.h"

#include <openssl/evp.h>

#include "base/i18n.h"
#include "project/db-private.h"
#include "project/file.h"

#define ENTRIES_PER_STEP 64

#define ROW StoredEntry
const Shape audit_table =
    SHAPE ("audit", COLUMN (id), COLUMN (time), COLUMN (user), COLUMN (action), COLUMN (changes),
           COLUMN (sample_id), COLUMN (detail), COLUMN (records), COLUMN (digest), COLUMN (hash));

static EVP_MD_CTX *
hash_start (void)
{
  EVP_MD_CTX *hash = EVP_MD_CTX_new ();
  EVP_DigestInit_ex (hash, EVP_sha256 (), NULL);
  return hash;
}

/* Each part goes in after its length, so that no two lists of parts give the same bytes. */
static void
hash_part (EVP_MD_CTX *hash, gconstpointer data, gint64 size)
{
  EVP_DigestUpdate (hash, &size, sizeof size);
  EVP_DigestUpdate (hash, data, MAX (size, 0));
}

static void
hash_text (EVP_MD_CTX *hash, const char *text)
{
  hash_part (hash, text, text ? (gint64) strlen (text) : -1);
}

static char *
hash_finish (EVP_MD_CTX *hash)
{
  guint8 digest[32];
  char *text = g_malloc0 (2 * sizeof digest + 1);
  EVP_DigestFinal_ex (hash, digest, NULL);
  EVP_MD_CTX_free (hash);
  for (gsize i = 0; i < 2 * sizeof digest; i++)
    text[i] = "0123456789abcdef"[digest[i / 2] >> (i % 2 ? 0 : 4) & 15];
  return text;
}

char *
bytes_digest (GBytes *bytes)
{
  EVP_MD_CTX *hash = hash_start ();
  EVP_DigestUpdate (hash, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  return hash_finish (hash);
}

/* NULLs are left out, so that a later version can add columns. */
static void
hash_column (EVP_MD_CTX *hash, sqlite3_stmt *statement, int place)
{
  int type = sqlite3_column_type (statement, place);
  if (type == SQLITE_NULL)
    return;
  hash_text (hash, sqlite3_column_name (statement, place));
  if (type == SQLITE_INTEGER) {
    hash_part (hash, &(gint64){ sqlite3_column_int64 (statement, place) }, sizeof (gint64));
  } else if (type == SQLITE_FLOAT) {
    hash_part (hash, &(double){ sqlite3_column_double (statement, place) }, sizeof (double));
  } else {
    gconstpointer data = sqlite3_column_blob (statement, place);
    hash_part (hash, data, sqlite3_column_bytes (statement, place));
  }
}

static char *
rows_digest (Db *db, const GArray *ranges)
{
  EVP_MD_CTX *hash = hash_start ();
  for (guint i = 0; i < ranges->len; i++) {
    const RowRange *range = &g_array_index (ranges, RowRange, i);
    g_autofree char *sql =
        g_strconcat ("SELECT * FROM ", range->table, " WHERE id BETWEEN ? AND ? ORDER BY id", NULL);
    for (sqlite3_stmt *row = db_prepare (db, QUERY (sql, range->first, range->last)); db_step (db, row);)
      for (int place = 0; place < sqlite3_column_count (row); place++)
        hash_column (hash, row, place);
  }
  return hash_finish (hash);
}

char *
trail_entry_hash (const StoredEntry *entry, const char *previous)
{
  const gint64 numbers[] = { entry->id, entry->time, entry->changes };
  const char *texts[] = { previous,      entry->user,    entry->action, entry->sample_id,
                          entry->detail, entry->records, entry->digest };
  EVP_MD_CTX *hash = hash_start ();
  hash_part (hash, numbers, sizeof numbers);
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    hash_text (hash, texts[i]);
  return hash_finish (hash);
}

static char *
ranges_text (const GArray *ranges)
{
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < ranges->len; i++) {
    const RowRange *range = &g_array_index (ranges, RowRange, i);
    g_string_append_printf (text, "%s%s:%" G_GINT64_FORMAT "-%" G_GINT64_FORMAT, i ? " " : "", range->table,
                            range->first, range->last);
  }
  return g_string_free (text, FALSE);
}

/* Text is read back as valid UTF-8, so that is what must be hashed. */
static char *
valid_text (const char *text)
{
  return text ? g_utf8_make_valid (text, -1) : NULL;
}

void
trail_append (Db *db, const char *action, const char *sample_id, const char *detail)
{
  auto_row StoredEntry *previous = db_newest (db, &audit_table);
  auto_row StoredEntry *entry = row_new (&audit_table);
  gboolean changes = db->unlogged->len > 0;
  *entry = (StoredEntry){ .id = previous ? previous->id + 1 : 1,
                          .time = db->actor.time,
                          .user = valid_text (db->actor.login),
                          .action = g_strdup (action),
                          .changes = changes,
                          .sample_id = valid_text (sample_id),
                          .detail = valid_text (detail),
                          .records = changes ? ranges_text (db->unlogged) : NULL,
                          .digest = changes ? rows_digest (db, db->unlogged) : NULL };
  entry->hash = trail_entry_hash (entry, previous ? previous->hash : NULL);
  db_add (db, &audit_table, entry);
  g_array_set_size (db->unlogged, 0);
}

gint64
trail_revision (Db *db)
{
  return db_run (db, "SELECT id FROM audit WHERE changes ORDER BY id DESC LIMIT 1");
}

typedef struct {
  GStrv tables;     /* the append-only ones */
  gint64 *vouched;  /* rows of each, so far */
  gint64 n_entries; /* checked so far */
  char *hash;       /* of the last of them */
} Walk;

static Walk
walk_start (Db *db)
{
  GStrv tables = db_tables (db, "'audit', 'secrets', 'cases'");
  return (Walk){ tables, g_new0 (gint64, g_strv_length (tables)) };
}

static void
walk_clear (Walk *walk)
{
  g_strfreev (walk->tables);
  g_free (walk->vouched);
  g_free (walk->hash);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Walk, walk_clear)

/* Reads ranges_text(), and counts the rows. What names no table is left out, and so fails the digest. */
static GArray *
read_ranges (Walk *walk, const char *text)
{
  GArray *ranges = g_array_new (FALSE, FALSE, sizeof (RowRange));
  g_auto (GStrv) words = g_strsplit_set (text, " :-", -1);
  for (char **word = words; word[0] && word[1] && word[2]; word += 3) {
    RowRange range = { NULL, g_ascii_strtoll (word[1], NULL, 10), g_ascii_strtoll (word[2], NULL, 10) };
    for (int t = 0; walk->tables[t] && range.last < G_MAXINT && range.first < G_MAXINT; t++) {
      if (g_str_equal (walk->tables[t], word[0])) {
        range.table = walk->tables[t];
        walk->vouched[t] += range.last - range.first + 1;
        g_array_append_val (ranges, range);
      }
    }
  }
  return ranges;
}

static void
check_records (Db *db, Walk *walk, const StoredEntry *entry)
{
  if (!entry->records)
    return;
  g_autoptr (GArray) ranges = read_ranges (walk, entry->records);
  g_autofree char *digest = rows_digest (db, ranges);
  if (g_strcmp0 (digest, entry->digest) != 0)
    db_fail (db, CHORION_ERROR_DAMAGED,
             _ ("In %s, what entry %d of the audit trail recorded (%s) has been changed. Restore the project "
                "from a backup."),
             project_path (db->project), (int) entry->id, entry->records);
}

static void
check_entry (Db *db, Walk *walk, const StoredEntry *entry)
{
  g_autofree char *previous = walk->hash;
  walk->hash = trail_entry_hash (entry, previous);
  if (entry->id != ++walk->n_entries || g_strcmp0 (walk->hash, entry->hash) != 0)
    db_fail (db, CHORION_ERROR_DAMAGED,
             _ ("The audit trail of %s has been changed at entry %d. Restore the project from a backup."),
             project_path (db->project), (int) walk->n_entries);
  check_records (db, walk, entry);
}

void
trail_check_sample (Db *db, const char *sample_id)
{
  g_auto (Walk) walk = walk_start (db);
  g_autoptr (GPtrArray) entries = db_all (db, &audit_table, "sample_id", sample_id);
  for (guint i = 0; i < entries->len; i++)
    check_records (db, &walk, entries->pdata[i]);
}

static void
check_nothing_added (Db *db, const Walk *walk)
{
  for (int t = 0; walk->tables[t]; t++) {
    g_autofree char *sql = g_strdup_printf ("SELECT count(*) FROM \"%s\"", walk->tables[t]);
    if (db_run (db, sql) != walk->vouched[t])
      db_fail (db, CHORION_ERROR_DAMAGED,
               _ ("In %s, the table “%s” has rows that the audit trail does not account for. Restore the "
                  "project from a backup."),
               project_path (db->project), walk->tables[t]);
  }
}

gboolean
trail_verify (Project *project, const Job *job, gint64 *n_entries, GError **error)
{
  g_auto (Walk) walk = { 0 };
  gboolean ok = TRUE;
  for (gboolean more = TRUE; ok && more;) {
    g_autoptr (Db) db = db_begin (project, DB_READ);
    if (!walk.tables)
      walk = walk_start (db);
    g_autoptr (GPtrArray) entries =
        db_rows (db, &audit_table, "SELECT * FROM audit WHERE id > ? ORDER BY id LIMIT ?",
                 walk.n_entries ? walk.n_entries : G_MININT64, ENTRIES_PER_STEP);
    for (guint i = 0; i < entries->len; i++)
      check_entry (db, &walk, entries->pdata[i]);
    more = entries->len == ENTRIES_PER_STEP;
    if (!more)
      check_nothing_added (db, &walk);
    double done = (double) walk.n_entries / MAX (1, db_last_id (db, "audit"));
    ok = db_commit (db, error) && job_continue (job, error);
    job_report (job, _ ("Checking the audit trail"), done);
  }
  *n_entries = walk.n_entries;
  return ok;
}
