#include "workflow/access.h"

#include "base/i18n.h"
#include "input/gc-file.h"
#include "project/file.h"
#include "project/trail.h"

#define VIEW_LOGGED_SECONDS 1800

/* What a session shares with its forks. */
typedef struct {
  Project *project;
  gboolean simulated, read_only;
  GMutex lock; /* for what follows, and for each session's identity */
  gint64 revision, time;
  GHashTable *viewed; /* when each viewing was last logged */
} Shared;

/* The strings are interned. */
typedef struct {
  const char *login, *name;
  UserRole role;
} Identity;

struct Session {
  Shared *shared;
  Identity identity;
};

static const int permitted_roles[N_PERMITS] = {
  [PERMIT_LABORATORY] = ~(1 << USER_COUNSELLOR),
  [PERMIT_RESULTS] = ~0,
  [PERMIT_CURATE] = 1 << USER_GENETICIST | 1 << USER_MANAGER,
  [PERMIT_DECIDE] = 1 << USER_GENETICIST,
  [PERMIT_COUNSEL] = 1 << USER_COUNSELLOR | 1 << USER_GENETICIST,
  [PERMIT_MANAGE] = 1 << USER_MANAGER,
};

static const char *const refusals[N_PERMITS] = {
  [PERMIT_LABORATORY] = N_ ("A counsellor sees signed results only. Sign in as a geneticist or a manager."),
  [PERMIT_CURATE] = N_ ("Only a geneticist or a manager may do this. Sign in as one."),
  [PERMIT_DECIDE] = N_ ("Only a geneticist may do this. Sign in as one."),
  [PERMIT_COUNSEL] = N_ ("Only a counsellor or a geneticist may do this. Sign in as one."),
  [PERMIT_MANAGE] = N_ ("Only a manager may do this. Sign in as one."),
};

static void
shared_clear (gpointer data)
{
  Shared *shared = data;
  project_free (shared->project);
  g_hash_table_unref (shared->viewed);
  g_mutex_clear (&shared->lock);
}

static void
session_clear (gpointer data)
{
  g_atomic_rc_box_release_full (((Session *) data)->shared, shared_clear);
}

Session *
session_ref (Session *session)
{
  return g_atomic_rc_box_acquire (session);
}

void
session_unref (Session *session)
{
  g_atomic_rc_box_release_full (session, session_clear);
}

static Identity
identity_of (Session *session)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&session->shared->lock);
  return session->identity;
}

static void
become (Session *session, Identity identity)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&session->shared->lock);
  session->identity = identity;
  g_hash_table_remove_all (session->shared->viewed);
}

Session *
session_fork (Session *session)
{
  Session *fork = g_atomic_rc_box_new (Session);
  *fork = (Session){ g_atomic_rc_box_acquire (session->shared), identity_of (session) };
  return fork;
}

static Actor
actor_for (Identity identity, gint64 time)
{
  g_autofree char *account = g_strconcat ("system:", g_get_user_name (), NULL);
  const char *login = identity.login ? identity.login : g_intern_string (account);
  return (Actor){ login, identity.name ? identity.name : login,
                  time ? time : g_get_real_time () / G_USEC_PER_SEC };
}

Db *
session_begin (Session *session, DbAccess access)
{
  Db *db = db_begin (session->shared->project, access);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&session->shared->lock);
  *db_actor (db) = actor_for (session->identity, session->shared->time);
  return db;
}

/* The role is read from the file each time, so that disabling a user takes effect at once. */
gboolean
session_require (Session *session, Db *db, Permit permit)
{
  auto_row StoredUser *user = db_latest (db, &users_table, "login", db_actor (db)->login);
  if (user && user->disabled)
    return db_fail (db, CHORION_ERROR_DENIED, _ ("The account “%s” is disabled. Ask a manager."),
                    user->login);
  if (permitted_roles[permit] >> (user ? user->role : USER_SYSTEM) & 1)
    return db_ok (db);
  if (permit == PERMIT_MANAGE && !db_last_id (db, users_table.table))
    return db_ok (db);
  return db_fail (db, CHORION_ERROR_DENIED, "%s", _ (refusals[permit]));
}

Db *
session_read (Session *session, Permit permit)
{
  Db *db = session_begin (session, DB_READ);
  session_require (session, db, permit);
  return db;
}

Db *
session_write (Session *session, Permit permit)
{
  Db *db = session_begin (session, DB_WRITE);
  if (session->shared->read_only)
    db_fail_read_only (db);
  session_require (session, db, permit);
  return db;
}

gboolean
session_may (Session *session, Permit permit)
{
  UserRole role = session_role (session);
  if (role != USER_SYSTEM || permit != PERMIT_MANAGE)
    return permitted_roles[permit] >> role & 1;
  g_autoptr (Db) db = session_read (session, permit);
  return db_commit (db, NULL);
}

Session *
session_open (const char *path, GError **error)
{
  Project *project = project_open (path, error);
  if (!project)
    return NULL;
  g_autoptr (Session) session = g_atomic_rc_box_new0 (Session);
  Shared *shared = session->shared = g_atomic_rc_box_new0 (Shared);
  *shared = (Shared){ .project = project,
                      .read_only = project_is_read_only (project),
                      .viewed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  g_autoptr (Db) db = session_begin (session, DB_READ);
  auto_row StoredProject *row = db_get (db, &project_table, 1);
  shared->simulated = row && row->simulated;
  shared->revision = trail_revision (db);
  return commit_with (db, session, error);
}

static void
add_genome (Db *db, const GcTrack *track, const char *path)
{
  auto_row StoredSample *first = query_first_sample (db);
  if (first && first->build != track->grid.build)
    db_fail (
        db, CHORION_ERROR_INPUT,
        _ ("%s is of %s, but the project’s samples are of %s. Give the genome that they were aligned to."),
        path, build_name (track->grid.build), build_name (first->build));
  g_autoptr (GBytes) data = record_save (RECORD_DESCRIBE (gc_track_describe), track);
  g_autofree char *fasta = file_is_fasta (path) ? g_canonicalize_filename (path, NULL) : NULL;
  auto_row StoredGenome *last = db_newest (db, &genomes_table);
  g_autoptr (GBytes) last_data = last ? db_get_data (db, "gc_tracks", last->id, TRUE) : NULL;
  if (last_data && g_bytes_equal (last_data, data) && g_strcmp0 (last->fasta, fasta) == 0)
    return;
  db_add_data (db, "gc_tracks", db_add (db, &genomes_table, &(StoredGenome){ 0, track->grid.build, fasta }),
               data);
  audit_log (db, ACTION_GENOME, NULL, "%s: %s", build_name (track->grid.build), path);
}

gboolean
session_set_genome (Session *session, const char *genome, const Job *job, GError **error)
{
  g_autoptr (GcTrack) track = gc_track_read (genome, job, error);
  if (!track)
    return FALSE;
  g_autoptr (Db) db = session_write (session, PERMIT_LABORATORY);
  add_genome (db, track, genome);
  return db_commit (db, error);
}

typedef struct {
  ProjectOptions options;
  const GcTrack *track;
} Beginning;

static void
fill_project (Db *db, gpointer data)
{
  const Beginning *beginning = data;
  *db_actor (db) = actor_for ((Identity){ 0 }, 0);
  db_add (db, &project_table, &(StoredProject){ 1, beginning->options.simulated, CHORION_VERSION });
  audit_log (db, ACTION_CREATE, NULL, "Chorion %s", CHORION_VERSION);
  if (beginning->track)
    add_genome (db, beginning->track, beginning->options.genome);
}

Session *
session_create (const char *path, const ProjectOptions *options, const Job *job, GError **error)
{
  Beginning beginning = { options ? *options : (ProjectOptions){ 0 } };
  g_autoptr (GcTrack) track = NULL;
  if (beginning.options.genome)
    beginning.track = track = gc_track_read (beginning.options.genome, job, error);
  if (beginning.options.genome && !track)
    return NULL;
  return project_create (path, fill_project, &beginning, error) ? session_open (path, error) : NULL;
}

const char *
session_path (Session *session)
{
  return project_path (session->shared->project);
}

Project *
session_project (Session *session)
{
  return session->shared->project;
}

gboolean
session_is_simulated (Session *session)
{
  return session->shared->simulated;
}

gboolean
session_is_read_only (Session *session)
{
  return session->shared->read_only;
}

void
session_set_time (Session *session, gint64 time)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&session->shared->lock);
  session->shared->time = session->shared->simulated ? time : 0;
}

gboolean
session_sign_in (Session *session, const char *login, const char *password, GError **error)
{
  auto_row StoredUser *user = NULL;
  g_autoptr (SigningKey) key = session_unlock (session, login, password, &user, error);
  if (!key)
    return FALSE;
  g_autoptr (Session) signed_in = session_fork (session);
  signed_in->identity = (Identity){ g_intern_string (user->login), g_intern_string (user->name), user->role };
  if (!session_log (signed_in, PERMIT_RESULTS, ACTION_SIGN_IN, NULL, "", error))
    return FALSE;
  become (session, signed_in->identity);
  return TRUE;
}

void
session_sign_out (Session *session)
{
  become (session, (Identity){ 0 });
}

UserRole
session_role (Session *session)
{
  return identity_of (session).role;
}

const char *
session_login (Session *session)
{
  return identity_of (session).login;
}

const char *
session_user_name (Session *session)
{
  return identity_of (session).name;
}

gint64
session_revision (Session *session)
{
  g_autoptr (Db) db = session_begin (session, DB_PEEK);
  gint64 revision = trail_revision (db);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&session->shared->lock);
  return session->shared->revision = MAX (session->shared->revision, revision);
}

gboolean
session_state (Session *session, ProjectState *state, GError **error)
{
  g_autoptr (Db) db = session_begin (session, DB_READ);
  g_autoptr (GPtrArray) users = query_users (db);
  auto_row StoredActivation *active = db_newest (db, &activations_table);
  auto_row StoredReference *newest = db_newest (db, &reference_versions_table);
  gint64 genome = db_last_id (db, genomes_table.table);
  *state = (ProjectState){ .simulated = session->shared->simulated,
                           .read_only = session->shared->read_only,
                           .has_genome = genome != 0,
                           .genome_untrained = newest && newest->genome != genome,
                           .n_users = users->len,
                           .n_controls = query_count_role (db, ROLE_CONTROL),
                           .n_training = query_count_role (db, ROLE_TRAINING),
                           .n_cases = query_count_role (db, ROLE_CASE),
                           .n_waiting = query_count_waiting (db),
                           .n_untrained = query_count_untrained (db),
                           .active_reference = active ? active->reference : 0,
                           .newest_reference = newest ? newest->id : 0,
                           .approved = active && active->approved };
  return db_commit (db, error);
}

gboolean
session_log (Session *session, Permit permit, Action action, const char *sample_id, const char *detail,
             GError **error)
{
  gboolean writable = !session->shared->read_only;
  g_autoptr (Db) db = writable ? session_write (session, permit) : session_read (session, permit);
  if (writable)
    audit_log (db, action, sample_id, "%s", detail);
  return db_commit (db, error);
}

gboolean
session_log_view (Session *session, const char *sample_id, const char *what, GError **error)
{
  Shared *shared = session->shared;
  g_autofree char *key = g_strconcat (what, ":", sample_id, NULL);
  gsize now = g_get_monotonic_time () / G_USEC_PER_SEC;
  g_mutex_lock (&shared->lock);
  gsize due = GPOINTER_TO_SIZE (g_hash_table_lookup (shared->viewed, key));
  g_mutex_unlock (&shared->lock);
  if (now < due)
    return TRUE;
  if (!session_log (session, PERMIT_RESULTS, ACTION_VIEW, sample_id, what, error))
    return FALSE;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&shared->lock);
  g_hash_table_insert (shared->viewed, g_steal_pointer (&key), GSIZE_TO_POINTER (now + VIEW_LOGGED_SECONDS));
  return TRUE;
}
