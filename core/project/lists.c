#include "project/lists.h"

#define MAX_SEARCH_WORDS 8

/* A query put together from parts. */
typedef struct {
  GString *sql;
  Value values[MAX_SEARCH_WORDS + N_CASE_STATUSES + 8];
  int n;
  GStrv words;
} Parts;

static void
parts_clear (Parts *parts)
{
  g_string_free (parts->sql, TRUE);
  g_strfreev (parts->words);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Parts, parts_clear)

static void
add (Parts *parts, const char *sql, Value value)
{
  g_string_append (parts->sql, sql);
  parts->values[++parts->n] = value;
}

static void
add_search (Parts *parts, const char *sql, const char *search)
{
  g_autofree char *folded = search_fold (search ? search : "");
  parts->words = g_strsplit_set (folded, " ,", -1);
  for (int i = 0, n = 0; parts->words[i] && n < MAX_SEARCH_WORDS; i++) {
    if (*parts->words[i]) {
      add (parts, sql, value_text (parts->words[i]));
      n++;
    }
  }
}

static void
add_page (Parts *parts, int offset, int limit)
{
  add (parts, " LIMIT ?", value_integer (limit > 0 ? limit : -1));
  add (parts, " OFFSET ?", value_integer (offset));
}

static const Value *
finished (Parts *parts)
{
  parts->values[0] = value_text (parts->sql->str);
  return parts->values;
}

static void
add_case_filter (Parts *parts, const CaseFilter *filter)
{
  add (parts, " FROM cases WHERE role = ?", value_integer (ROLE_CASE));
  add (parts, " AND ? >> status & 1", value_integer (filter->statuses));
  if (filter->run)
    add (parts, " AND run = ?", value_text (filter->run));
  if (filter->reported)
    g_string_append (parts->sql, " AND report IS NOT NULL");
  if (filter->untold)
    g_string_append (parts->sql, " AND NOT told");
  if (filter->no_outcome)
    add (parts, " AND affected = ?", value_integer (NO_OUTCOME));
  add_search (parts, " AND instr(search, ?)", filter->search);
}

int
list_count_cases (Db *db, const CaseFilter *filter)
{
  g_auto (Parts) parts = { g_string_new ("SELECT count(*)") };
  add_case_filter (&parts, filter);
  return db_run_query (db, finished (&parts));
}

static void
add_order (Parts *parts, const CaseFilter *filter)
{
  g_auto (GStrv) columns = g_strsplit (filter->order, ",", -1);
  g_string_append (parts->sql, " ORDER BY ");
  for (char **column = columns; *column; column++)
    g_string_append_printf (parts->sql, "%s%s, ", *column, filter->descending ? " DESC" : "");
  g_string_append (parts->sql, filter->descending ? "id" : "id DESC");
}

/* Only the numbers are sorted, and only the page's rows are fetched. */
GPtrArray *
list_cases (Db *db, const CaseFilter *filter)
{
  g_auto (Parts) parts = { g_string_new ("SELECT * FROM cases WHERE id IN (SELECT id") };
  add_case_filter (&parts, filter);
  add_order (&parts, filter);
  add_page (&parts, filter->offset, filter->limit);
  g_string_append_c (parts.sql, ')');
  add_order (&parts, filter);
  return db_rows_query (db, &cases_table, finished (&parts));
}

GPtrArray *
list_points (Db *db, const Shape *shape, const char *run, int limit)
{
  g_auto (Parts) parts = { g_string_new ("SELECT a.*, c.sample_id, c.reads, c.affected") };
  add (&parts, " FROM cases c CROSS JOIN analyses a ON a.id = c.analysis WHERE +c.role = ?",
       value_integer (ROLE_CASE));
  if (run)
    add (&parts, " AND c.run = ?", value_text (run));
  g_string_append (parts.sql, " ORDER BY c.id DESC");
  add_page (&parts, 0, limit);
  return db_rows_query (db, shape, finished (&parts));
}

#define ROW CaseGroup
static const Shape group_shape = SHAPE (
    NULL, COLUMN (name), COLUMN (imported), COLUMN (n_cases), COLUMN (n_waiting), COLUMN (n_need_person),
    COLUMN (n_ready), COLUMN (n_signed), COLUMN (median_reads), COLUMN (median_fetal_fraction),
    COLUMN (median_hours_to_sign), COLUMN (no_call_rate), COLUMN (grey_rate), COLUMN (positive_rate),
    COLUMN (failure_rate), COLUMN (n_excesses), COLUMN (median_excess));
#undef ROW

GPtrArray *
list_groups (Db *db, const char *column, const char *run)
{
  g_autofree char *name = g_strdup_printf (g_str_equal (column, "run") ? "%s" : "coalesce(%s, '')", column);
  g_autofree char *sql = g_strdup_printf (
      "SELECT %s AS name, min(c.imported) AS imported, count(*) AS n_cases, sum(c.status = %d) AS n_waiting,"
      " sum(c.status < %d) AS n_need_person, sum(c.status = %d) AS n_ready, sum(c.status = %d) AS n_signed,"
      " median(iif(c.analysis, c.reads, NULL)) AS median_reads, median(c.fetal_fraction) AS "
      "median_fetal_fraction,"
      " median(c.signed_at - c.imported) / 3600 AS median_hours_to_sign,"
      " total(c.absent != 0) / count(c.analysis) AS no_call_rate,"
      " total(c.grey != 0) / count(c.analysis) AS grey_rate,"
      " total(c.high != 0) / count(c.analysis) AS positive_rate,"
      " total(c.failed) / count(c.analysis) AS failure_rate,"
      " count(c.fraction_excess) AS n_excesses, median(c.fraction_excess) AS median_excess"
      " FROM cases c WHERE +c.role = ? %s GROUP BY name ORDER BY min(c.imported), min(c.id)",
      name, CASE_WAITING, CASE_READY, CASE_READY, CASE_SIGNED, run ? "AND c.run = ?" : "");
  return db_rows (db, &group_shape, sql, ROLE_CASE, run);
}

char *
list_run_values (Db *db, const char *column, const char *run)
{
  g_autofree char *sql =
      g_strdup_printf ("SELECT group_concat(name, ', ') AS name FROM (SELECT DISTINCT %s AS name"
                       " FROM cases WHERE run = ? ORDER BY 1)",
                       column);
  auto_row CaseGroup *group = db_row (db, &group_shape, sql, run);
  return group ? g_strdup (group->name) : NULL;
}

#define ROW ControlSample
static const Shape control_shape =
    SHAPE (NULL, COLUMN (id), COLUMN (analysis), COLUMN (sample_id), COLUMN (run), COLUMN (role),
           COLUMN (reads), COLUMN (expected), CALL_COLUMNS, COLUMN (last_release));
#undef ROW

GPtrArray *
list_controls (Db *db, const char *run)
{
  g_auto (Parts) parts = { g_string_new (
      "SELECT s.id, analysis, sample_id, run, role, reads, expected, a.high, a.grey, a.absent,"
      " (SELECT max(last_release) FROM refilings WHERE sample = s.id) AS last_release"
      " FROM cases s LEFT JOIN analyses a ON a.id = analysis") };
  add (&parts, " WHERE role IN (?", value_integer (ROLE_NTC));
  add (&parts, ", ?)", value_integer (ROLE_RUN_CONTROL));
  if (run)
    add (&parts, " AND run = ?", value_text (run));
  g_string_append (parts.sql, " ORDER BY s.id");
  return db_rows_query (db, &control_shape, finished (&parts));
}

GPtrArray *
list_lots (Db *db, const Shape *shape)
{
  return db_rows (db, shape,
                  "SELECT lot AS name, count(*) AS n_samples, min(imported) AS first_used, time AS accepted,"
                  " author AS accepted_by, reason FROM cases LEFT JOIN lot_acceptances USING (lot)"
                  " WHERE lot IS NOT NULL GROUP BY lot ORDER BY min(cases.id) DESC");
}

static void
add_entry_filter (Parts *parts, const EntryFilter *filter)
{
  add (parts, " FROM audit, (SELECT ? AS labels)", value_text (filter->labels));
  add (parts, " WHERE changes >= ?", value_integer (filter->changes_only != FALSE));
  if (filter->from)
    add (parts, " AND id >= ?", value_integer (filter->from));
  if (filter->sample_id)
    add (parts, " AND sample_id = ?", value_text (filter->sample_id));
  add_search (
      parts,
      " AND instr(fold(printf('%s %s %s %s %s', user, action, labels ->> action, sample_id, detail)), ?)",
      filter->search);
}

int
list_count_entries (Db *db, const EntryFilter *filter)
{
  g_auto (Parts) parts = { g_string_new ("SELECT count(*)") };
  add_entry_filter (&parts, filter);
  return db_run_query (db, finished (&parts));
}

GPtrArray *
list_entries (Db *db, const Shape *shape, const EntryFilter *filter)
{
  g_auto (Parts) parts = { g_string_new ("SELECT audit.*") };
  add_entry_filter (&parts, filter);
  g_string_append (parts.sql, filter->from ? " ORDER BY id" : " ORDER BY id DESC");
  add_page (&parts, filter->offset, filter->limit);
  return db_rows_query (db, shape, finished (&parts));
}
