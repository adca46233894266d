#include "workflow/pipeline.h"

#define GROUP_SAMPLES 48
#define GROUP_BYTES (64 << 20)

void
messages_add (GStrv *messages, const char *format, ...)
{
  guint n = *messages ? g_strv_length (*messages) : 0;
  *messages = g_renew (char *, *messages, n + 2);
  va_list arguments;
  va_start (arguments, format);
  (*messages)[n] = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  (*messages)[n + 1] = NULL;
}

void
batch_clear (Batch *batch)
{
  g_strfreev (batch->problems);
  g_strfreev (batch->notes);
  *batch = (Batch){ 0 };
}

typedef struct {
  gpointer item;
  GError *error;
  gboolean stored;
} Slot;

typedef struct {
  const Pipeline *pipeline;
  const Job *outer;
  Job job; /* reports its progress as part of the whole */
  int first, n;
  Slot *slots;
} Group;

static void
pass_on_progress (const char *stage, double fraction, gpointer data)
{
  const Group *group = data;
  if (group->outer && group->outer->progress)
    group->outer->progress (group->pipeline->stage, (group->first + fraction * group->n) / group->pipeline->n,
                            group->outer->progress_data);
}

static int
group_size (const Pipeline *pipeline, int first, int threads)
{
  int most = MIN (pipeline->n - first, MAX (GROUP_SAMPLES, 2 * threads));
  gint64 bytes = 0;
  for (int n = 0; pipeline->size && n < most; n++) {
    bytes += pipeline->size (first + n, pipeline->data);
    if (bytes > GROUP_BYTES)
      return MAX (n, 1);
  }
  return most;
}

static gboolean
prepare_one (int i, gpointer data, GError **error)
{
  Group *group = data;
  Slot *slot = &group->slots[i];
  Job job = group->job;
  if (group->n > 1)
    job.progress = NULL;
  if (group->pipeline->prepare)
    slot->item = group->pipeline->prepare (group->first + i, group->pipeline->data, &job, &slot->error);
  return job_continue (&job, error);
}

static gboolean
store_group (Session *session, Group *group, GError **error)
{
  const Pipeline *pipeline = group->pipeline;
  g_autoptr (Db) db = session_write (session, pipeline->permit);
  for (int i = 0; db_ok (db) && i < group->n; i++) {
    Slot *slot = &group->slots[i];
    if (pipeline->prepare && !slot->item)
      continue;
    db_begin_part (db);
    slot->stored = pipeline->store (db, group->first + i, slot->item, pipeline->data);
    slot->error = db_end_part (db);
  }
  return db_commit (db, error);
}

static gboolean
run_group (Session *session, Group *group, Batch *batch, GError **error)
{
  g_autofree Slot *slots = group->slots = g_new0 (Slot, group->n);
  gboolean ok = job_for_each (&group->job, group->n > 1 ? group->pipeline->stage : NULL, group->n,
                              prepare_one, group, error) &&
                store_group (session, group, error);
  for (Slot *slot = slots; slot < slots + group->n; slot++) {
    if (ok && slot->error)
      messages_add (&batch->problems, "%s", slot->error->message);
    else if (ok)
      ++*(slot->stored ? &batch->done : &batch->skipped);
    g_clear_error (&slot->error);
    if (slot->item)
      group->pipeline->free_item (slot->item);
  }
  return ok;
}

gboolean
pipeline_run (Session *session, const Pipeline *pipeline, const Job *job, Batch *batch, GError **error)
{
  Group group = { pipeline, job, job ? *job : (Job){ 0 } };
  group.job.progress = pass_on_progress;
  group.job.progress_data = &group;
  /* An empty group finds out, before any work is done, whether the user may store it. */
  gboolean ok = store_group (session, &group, error);
  for (; ok && group.first < pipeline->n; group.first += group.n) {
    group.n = group_size (pipeline, group.first, job_threads (job));
    ok = run_group (session, &group, batch, error);
  }
  if (ok && pipeline->n > 0)
    job_report (job, pipeline->stage, 1);
  return ok;
}
