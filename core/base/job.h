/* Long work: its progress, its cancellation and its threads. Every function accepts a NULL job. */
#pragma once

#include <gio/gio.h>

/* `fraction` is how much of `stage` is done, from 0 to 1. Called from any thread, one call at a time. */
typedef void (*JobProgress) (const char *stage, double fraction, gpointer data);

typedef struct {
  GCancellable *cancellable;
  JobProgress progress;
  gpointer progress_data;
  int threads; /* 0 for one per core */
} Job;

int job_threads (const Job *job);
void job_report (const Job *job, const char *stage, double fraction);

/* FALSE, with G_IO_ERROR_CANCELLED, once the job has been cancelled. */
gboolean job_continue (const Job *job, GError **error);

/* Call when work ends on a thread that nobody joins, such as one of GLib's pool. Such a thread may end while
 * the program exits, which is too late to free what OpenSSL keeps for it. */
void job_leave_thread (void);

typedef gboolean (*JobStep) (int index, gpointer data, GError **error);

/* Runs `step` for 0 to n − 1 on the job's threads, reporting progress under `stage` unless that is NULL.
 * Stops early on cancellation or failure, and returns the error of the lowest index that failed. A loop
 * inside a step runs on that step's thread. BLAS is kept to one thread, so that results do not depend on the
 * number of threads as long as each step writes only to its own index. */
gboolean job_for_each (const Job *job, const char *stage, int n, JobStep step, gpointer data, GError **error);
