/* For workflow/ alone: work on many samples. A few at a time are prepared in parallel, outside any
 * transaction, and then stored in order in one, so that the disk is synchronised once for them all. Each is
 * stored whole or not at all, and one that fails does not stop the others. */
#pragma once

#include "workflow/access.h"

typedef struct {
  const char *stage;
  Permit permit;
  int n;
  gpointer data;

  /* Any thread. NULL with no error skips the sample. Without this step, `store` gets no item. */
  gpointer (*prepare) (int index, gpointer data, const Job *job, GError **error);
  /* FALSE skips the sample; so does failing the transaction, which makes a problem of it. */
  gboolean (*store) (Db *db, int index, gpointer item, gpointer data);
  GDestroyNotify free_item;

  /* May be NULL. The bytes to read: a large sample is prepared alone, on all threads, and stored at once. */
  gint64 (*size) (int index, gpointer data);
} Pipeline;

gboolean pipeline_run (Session *session, const Pipeline *pipeline, const Job *job, Batch *batch,
                       GError **error);

void messages_add (GStrv *messages, const char *format, ...) G_GNUC_PRINTF (2, 3);
