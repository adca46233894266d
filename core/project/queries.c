#include "project/queries.h"

#define POLICY_FOR_CALLS "(SELECT max(id) FROM policies WHERE bears_on_calls)"
#define ACTIVE_REFERENCE "(SELECT reference FROM activations ORDER BY id DESC LIMIT 1)"

/* Both arguments are SQL. */
#define HOLDS_READS(reference, digest)                                                                       \
  "EXISTS (SELECT 1 FROM samples twin CROSS JOIN members m"                                                  \
  "        WHERE twin.digest = " digest " AND m.reference = " reference " AND m.sample = twin.id)"

GPtrArray *
query_users (Db *db)
{
  return db_rows (
      db, &users_table,
      "SELECT * FROM users WHERE id IN (SELECT max(id) FROM users GROUP BY login) ORDER BY login");
}

GPtrArray *
query_comments (Db *db, const Shape *shape, gint64 sample)
{
  return db_rows (db, shape,
                  "SELECT * FROM comments WHERE text != '' AND id IN"
                  " (SELECT max(id) FROM comments WHERE sample = ? GROUP BY login) ORDER BY id",
                  sample);
}

int
query_count_role (Db *db, SampleRole role)
{
  return db_run (db, "SELECT count(*) FROM cases WHERE role = ?", role);
}

StoredSample *
query_first_sample (Db *db)
{
  return db_row (db, &samples_table, "SELECT * FROM samples WHERE +role != ? ORDER BY id LIMIT 1", ROLE_NTC);
}

int
query_count_untrained (Db *db)
{
  return db_run (
      db,
      "SELECT count(*) FROM (SELECT id FROM cases WHERE role IN (?, ?, ?)"
      " AND id > (SELECT coalesce(max(last_sample), 0) FROM reference_versions)"
      " UNION SELECT sample FROM refilings WHERE last_reference = (SELECT max(id) FROM reference_versions))",
      ROLE_CONTROL, ROLE_TRAINING, ROLE_MALE);
}

GPtrArray *
query_pregnancy (Db *db, gint64 pregnancy)
{
  return db_rows (
      db, &cases_table,
      "SELECT * FROM cases WHERE pregnancy = ?1 ORDER BY"
      " iif((SELECT count(collected) = count(*) FROM cases WHERE pregnancy = ?1), collected, 0), id",
      pregnancy);
}

GArray *
query_pregnancies_of_lot (Db *db, const char *lot)
{
  return db_numbers (db, "SELECT DISTINCT pregnancy FROM cases WHERE +role = ? AND lot = ?", ROLE_CASE, lot);
}

/* A pregnancy's only sample, with every call that was asked for, either signed or never decided on. */
#define ROUTINE                                                                                              \
  "c.role = ?1 AND c.asked AND NOT a.absent & c.asked"                                                       \
  " AND (c.status = ?2 OR c.report IS NULL AND NOT EXISTS (SELECT 1 FROM decisions WHERE analysis = a.id))"  \
  " AND NOT EXISTS (SELECT 1 FROM cases WHERE pregnancy = c.pregnancy AND id != c.id)"

GArray *
query_apply_unmeasured (Db *db, int flag, gboolean raised)
{
  g_autofree char *flags = g_strdup_printf (raised ? "(flags | %d)" : "(flags & ~%d)", 1 << flag);
  g_autofree char *update = g_strdup_printf (
      "UPDATE cases AS c SET token = token + 1, flags = %s, status = iif(status = ?2, ?2, iif(%s, ?3, ?4))"
      " WHERE EXISTS (SELECT 1 FROM analyses a WHERE a.id = c.analysis AND NOT both_sexes AND " ROUTINE ")",
      flags, flags);
  db_run (db, update, ROLE_CASE, CASE_SIGNED, CASE_TO_REVIEW, CASE_READY);
  return db_numbers (db,
                     "SELECT DISTINCT pregnancy FROM cases c CROSS JOIN analyses a ON a.id = c.analysis"
                     " WHERE NOT both_sexes AND NOT (" ROUTINE ")",
                     ROLE_CASE, CASE_SIGNED);
}

GArray *
query_apply_sex_lock (Db *db, gboolean locked)
{
  db_run (db,
          "UPDATE cases SET fetal_fraction = iif(?, NULL, a.fetal_fraction) FROM analyses a"
          " WHERE a.id = analysis AND NOT both_sexes AND a.fetal_fraction IS NOT NULL",
          locked);
  db_run (db,
          "UPDATE cases SET token = token + 1, asked = iif(?1, asked & ~?2, asked | ?2)"
          " WHERE sex_wanted AND (status != ?3 OR (SELECT asked & ?2 FROM reports WHERE id = report))",
          locked, 1 << CONDITION_SEX, CASE_SIGNED);
  return db_numbers (
      db,
      "SELECT DISTINCT pregnancy FROM cases c WHERE sex_wanted AND (analysis IS NULL"
      " OR decision IS NOT NULL AND status != ?1"
      " OR (SELECT (high | grey | absent) & ?2 FROM reports WHERE id = c.report)"
      " OR EXISTS (SELECT 1 FROM analyses a WHERE sample = c.id AND ((a.high | a.grey | a.absent) & ?2"
      "            OR a.absent & c.asked OR a.id != c.analysis AND c.report IS NOT NULL)))",
      CASE_SIGNED, 1 << CONDITION_SEX);
}

GPtrArray *
query_missing_controls (Db *db, const char *run)
{
  return db_rows (db, &listed_controls_table,
                  "SELECT * FROM listed_controls l WHERE run = ?"
                  " AND NOT EXISTS (SELECT 1 FROM samples WHERE sample_id = l.sample_id) ORDER BY id",
                  run);
}

gint64
query_policy_for_calls (Db *db)
{
  return db_run (db, "SELECT " POLICY_FOR_CALLS);
}

GPtrArray *
query_cases (Db *db, const char *run)
{
  return db_rows (db, &cases_table,
                  run ? "SELECT * FROM cases WHERE role = ? AND run = ? ORDER BY id"
                      : "SELECT * FROM cases WHERE +role = ? ORDER BY id",
                  ROLE_CASE, run);
}

GPtrArray *
query_cohort (Db *db)
{
  return db_rows (
      db, &cases_table,
      "SELECT * FROM cases WHERE role NOT IN (?, ?) AND (role != ? OR status = ? OR affected != ?)"
      " ORDER BY id",
      ROLE_NTC, ROLE_RUN_CONTROL, ROLE_CASE, CASE_SIGNED, NO_OUTCOME);
}

/* clang-format off */
#define WAITING \
  " FROM cases c LEFT JOIN analyses a ON a.id = c.analysis" \
  " WHERE c.role IN (?, ?) AND c.status != ? AND c.report IS NULL AND c.decision IS NULL" \
  " AND (a.id IS NULL" \
  "      OR coalesce(a.policy, 0) < " POLICY_FOR_CALLS \
  "      OR a.reference != " ACTIVE_REFERENCE \
  "         AND NOT " HOLDS_READS (ACTIVE_REFERENCE, "(SELECT digest FROM samples WHERE id = c.id)") ")" \
  /* The control of a run that is over has had its say. */ \
  " AND (c.role = ?1 OR a.id IS NULL" \
  "      OR EXISTS (SELECT 1 FROM cases WHERE run = c.run AND role = ?1 AND report IS NULL))"
/* clang-format on */

GPtrArray *
query_waiting (Db *db)
{
  return db_rows (db, &cases_table, "SELECT c.*" WAITING " ORDER BY c.id", ROLE_CASE, ROLE_RUN_CONTROL,
                  CASE_SIGNED);
}

int
query_count_waiting (Db *db)
{
  return db_run (db, "SELECT count(*)" WAITING, ROLE_CASE, ROLE_RUN_CONTROL, CASE_SIGNED);
}

GPtrArray *
query_references (Db *db, const Shape *shape)
{
  return db_rows (db, shape,
                  "SELECT r.*, r.id = " ACTIVE_REFERENCE
                  " AS active, a.time AS approved, a.author AS approved_by"
                  " FROM reference_versions r LEFT JOIN activations a"
                  " ON a.id = (SELECT max(id) FROM activations WHERE reference = r.id AND approved)"
                  " ORDER BY r.id DESC");
}

gboolean
query_is_approved (Db *db, int reference)
{
  return db_run (db, "SELECT 1 FROM activations WHERE reference = ? AND approved", reference);
}

gboolean
query_holds_reads (Db *db, int reference, const char *digest)
{
  return db_run (db, "SELECT " HOLDS_READS ("?1", "?2"), reference, digest);
}

gboolean
query_holds_pregnancy (Db *db, int reference, gint64 pregnancy)
{
  return db_run (db,
                 "SELECT 1 FROM cases c CROSS JOIN members m WHERE m.reference = ? AND m.sample = c.id AND "
                 "c.pregnancy = ?",
                 reference, pregnancy);
}

int
query_reference_without (Db *db, const char *digest)
{
  return db_run (
      db,
      "SELECT reference FROM activations a WHERE NOT " HOLDS_READS ("a.reference", "?") " ORDER BY id DESC",
      digest);
}

GPtrArray *
query_unaccepted_lots (Db *db, int reference)
{
  return db_rows (db, &lot_acceptances_table,
                  "SELECT DISTINCT lot FROM members JOIN cases ON cases.id = sample"
                  " WHERE reference = ? AND lot IS NOT NULL AND lot NOT IN (SELECT lot FROM lot_acceptances)",
                  reference);
}

StoredReport *
query_report (Db *db, gint64 sample, int version)
{
  return db_row (db, &reports_table, "SELECT * FROM reports WHERE sample = ? AND version = ?", sample,
                 version);
}

GPtrArray *
query_followed_reports (Db *db, const Shape *shape)
{
  /* With max(), SQLite takes the other columns from that row. */
  return db_rows (
      db, shape,
      "SELECT max(c.id), r.asked & c.asked AS asked, r.high, r.grey, r.absent, c.affected"
      " FROM cases c JOIN reports r ON r.id = c.report WHERE NOT c.withdrawn GROUP BY c.pregnancy");
}
