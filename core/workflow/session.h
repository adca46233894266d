/* An open project and who is working on it.
 *
 * What holds for all of workflow/:
 *  - Any function may be called from any thread, several at once. Long work holds no lock while it computes.
 *  - A function checks the user's role (CHORION_ERROR_DENIED), makes each change whole or not at all, and
 *    writes it to the audit trail.
 *  - What is returned is the caller's, and never changes. A GPtrArray frees its own items.
 *  - An unknown number is NAN and an unknown text NULL. Times are Unix seconds, 0 for never. Dates are
 *    YYYY-MM-DD. A key is fixed, for files and the command line; a label or a text is translated. */
#pragma once

#include "base/job.h"
#include "project/status.h"

typedef struct Session Session;

typedef enum {
  PERMIT_LABORATORY, /* import, train, analyse, and see or export the technical record: all but counsellors */
  PERMIT_RESULTS,    /* see and export signed results: everybody */
  PERMIT_CURATE,     /* comment, correct details, accept a lot: geneticists and managers */
  PERMIT_DECIDE,     /* decide, release a run, sign, amend, withdraw, reassign: geneticists */
  PERMIT_COUNSEL,    /* record who was told, and outcomes: counsellors and geneticists */
  PERMIT_MANAGE,     /* users, policy, approval: managers, or anybody while there are no users */
  N_PERMITS
} Permit;

typedef struct {
  const char *genome; /* a FASTA file or a GC table; may be NULL */
  gboolean simulated; /* every report will say so */
} ProjectOptions;

/* Refuses to replace a file. `options` may be NULL. */
Session *session_create (const char *path, const ProjectOptions *options, const Job *job, GError **error);

/* A project of an older version is backed up beside itself and migrated. A read-only one opens for reading.
 */
Session *session_open (const char *path, GError **error);

Session *session_ref (Session *session);
void session_unref (Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Session, session_unref)

const char *session_path (Session *session);

/* Takes a moment, by design. Also unlocks an idle window. */
gboolean session_sign_in (Session *session, const char *login, const char *password, GError **error);
void session_sign_out (Session *session);

/* These three do not touch the file. The session owns the strings, which are NULL if nobody is signed in. */
UserRole session_role (Session *session);
const char *session_login (Session *session);
const char *session_user_name (Session *session);

gboolean session_may (Session *session, Permit permit);

/* Grows with every change to the project, by any process, but not with mere viewing. Cheap, and never waits:
 * while another process is writing it returns the last value seen. */
gint64 session_revision (Session *session);

typedef struct {
  gboolean simulated, read_only, has_genome;
  int n_users;
  int n_controls, n_training, n_cases;
  int n_waiting;             /* samples that analyse_samples() would take */
  int n_untrained;           /* controls, training samples and males since the newest reference */
  gboolean genome_untrained; /* the genome was set after the newest reference was built */
  int active_reference, newest_reference; /* 0 for none */
  gboolean approved;                      /* the active reference, for clinical use */
} ProjectState;

gboolean session_state (Session *session, ProjectState *state, GError **error);

/* Stores the GC track that later references use. */
gboolean session_set_genome (Session *session, const char *genome, const Job *job, GError **error);

/* Dates what follows, for a demo's history; 0 returns to the clock. Ignored unless the project is simulated.
 */
void session_set_time (Session *session, gint64 time);

/* What came of work on many samples, where one that fails does not stop the others. Start with `= { 0 }`. */
typedef struct {
  int done, skipped;
  GStrv problems; /* one message for each that failed; NULL if none did */
  GStrv notes;    /* warnings; NULL if there are none */
} Batch;

void batch_clear (Batch *batch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Batch, batch_clear)
