/* The audit trail. Each entry holds a digest of the rows that it added, and a hash of itself and of the entry
 * before, so a change to any entry or record shows. */
#pragma once

#include "base/job.h"
#include "project/rows.h"

typedef struct {
  gint64 id, time;
  const char *user, *action;
  gboolean changes;
  const char *sample_id, *detail, *records, *digest, *hash;
} StoredEntry;
extern const Shape audit_table;

/* Appends an entry by db_actor(), vouching for the rows added since the last. `sample_id` and `detail` may be
 * NULL. */
void trail_append (Db *db, const char *action, const char *sample_id, const char *detail);

/* The number of the last entry that changed anything. */
gint64 trail_revision (Db *db);

/* Checks the chain, each record against its entry, and that no record lacks an entry. Works in short
 * transactions. */
gboolean trail_verify (Project *project, const Job *job, gint64 *n_entries, GError **error);

/* Fails the transaction if any of one sample's records differs from its entry. */
void trail_check_sample (Db *db, const char *sample_id);

/* What the entry's hash must be. `previous` is NULL for the first. */
char *trail_entry_hash (const StoredEntry *entry, const char *previous);

/* SHA-256, in hexadecimal. */
char *bytes_digest (GBytes *bytes);
