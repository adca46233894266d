#include "base/job.h"

#include <cblas.h>
#include <openssl/crypto.h>

typedef struct {
  const Job *job;
  const char *stage;
  JobStep step;
  gpointer data;
  int n, next, done;
  GMutex lock;
  int failed_at;
  GError *error;
} Loop;

static _Thread_local gboolean inside_loop;

__attribute__ ((constructor)) static void
keep_blas_to_one_thread (void)
{
  openblas_set_num_threads (1);
}

int
job_threads (const Job *job)
{
  if (inside_loop)
    return 1;
  return job && job->threads > 0 ? job->threads : (int) g_get_num_processors ();
}

void
job_report (const Job *job, const char *stage, double fraction)
{
  static GMutex lock;
  if (!job || !job->progress || !stage)
    return;
  g_mutex_lock (&lock);
  job->progress (stage, fraction, job->progress_data);
  g_mutex_unlock (&lock);
}

gboolean
job_continue (const Job *job, GError **error)
{
  return !job || !g_cancellable_set_error_if_cancelled (job->cancellable, error);
}

static gpointer
work (gpointer data)
{
  Loop *loop = data;
  gboolean was_inside = inside_loop;
  inside_loop = was_inside || loop->n > 1;
  for (int i; (i = g_atomic_int_add (&loop->next, 1)) < loop->n;) {
    g_autoptr (GError) error = NULL;
    gboolean ok = job_continue (loop->job, &error) && loop->step (i, loop->data, &error);
    g_mutex_lock (&loop->lock);
    if (ok) {
      job_report (loop->job, loop->stage, (double) ++loop->done / loop->n);
    } else if (i < loop->failed_at) {
      g_atomic_int_set (&loop->next, loop->n);
      loop->failed_at = i;
      g_clear_error (&loop->error);
      loop->error = g_steal_pointer (&error);
    }
    g_mutex_unlock (&loop->lock);
  }
  inside_loop = was_inside;
  return NULL;
}

gboolean
job_for_each (const Job *job, const char *stage, int n, JobStep step, gpointer data, GError **error)
{
  Loop loop = { .job = job, .stage = stage, .step = step, .data = data, .n = n, .failed_at = n };
  g_autoptr (GPtrArray) threads = g_ptr_array_new_with_free_func ((GDestroyNotify) (GCallback) g_thread_join);
  job_report (job, stage, 0);
  for (int t = 1; t < MIN (job_threads (job), n); t++)
    g_ptr_array_add (threads, g_thread_new ("job", work, &loop));
  work (&loop);
  g_ptr_array_set_size (threads, 0);
  g_mutex_clear (&loop.lock);
  if (loop.error)
    g_propagate_error (error, loop.error);
  return loop.failed_at == n;
}

void
job_leave_thread (void)
{
  OPENSSL_thread_stop ();
}
