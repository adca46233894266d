#include "input/gc-file.h"

#include <math.h>

#include "base/error.h"
#include "base/i18n.h"
#include "input/fasta.h"
#include "input/file.h"
#include "input/table.h"

static GcTrack *
read_table (const char *path, GError **error)
{
  g_auto (Table) table = { 0 };
  if (!table_read (path, &table, error))
    return NULL;
  if (!table.values[COLUMN_GC]) {
    fail (error, CHORION_ERROR_INPUT,
          _ ("%s has no column “gc”. Give a genome’s FASTA file, or a table chrom, start, end, gc."), path);
    return NULL;
  }
  GcTrack *track = g_new (GcTrack, 1);
  *track = (GcTrack){ .grid = table.grid, .gc = g_steal_pointer (&table.values[COLUMN_GC]) };
  return track;
}

static gboolean
check_autosomes (const char *path, const GcTrack *track, GError **error)
{
  for (int c = 0; c < N_AUTOSOMES; c++) {
    gboolean known = FALSE;
    for (int bin = track->grid.first[c]; bin < track->grid.first[c + 1]; bin++)
      known |= !isnan (track->gc[bin]);
    if (!known)
      return fail (error, CHORION_ERROR_INPUT, _ ("%s has no GC for chromosome %s. Give the whole genome."),
                   path, chrom_name (c));
  }
  return TRUE;
}

GcTrack *
gc_track_read (const char *path, const Job *job, GError **error)
{
  FileKind kind;
  if (!file_kind (path, &kind, error))
    return NULL;
  g_autoptr (GcTrack) track = kind == FILE_FASTA ? fasta_gc (path, job, error) : read_table (path, error);
  return track && check_autosomes (path, track, error) ? g_steal_pointer (&track) : NULL;
}

gboolean
file_is_fasta (const char *path)
{
  FileKind kind;
  return file_kind (path, &kind, NULL) && kind == FILE_FASTA;
}
