#include "input/fasta.h"

#include <math.h>

#include "base/error.h"
#include "base/i18n.h"
#include "input/count-file.h"
#include "input/file.h"

#define CHUNK (1 << 20)
#define MAX_CHROM_LENGTH 250000000
#define MAX_CHROM_BINS (MAX_CHROM_LENGTH / ALIGNMENT_BIN_SIZE)

typedef struct {
  guint16 strong, weak; /* G or C, and A or T */
} Bases;

typedef struct {
  gboolean in_title;
  GString *title;
  int chrom; /* −1 in any other sequence */
  gint64 lengths[N_CHROMS];
  Bases bins[N_CHROMS][MAX_CHROM_BINS];
} Fasta;

/* Takes no more characters than the bin has room for bases, so that the loop needs no branch. */
static void
add_sequence (Fasta *fasta, const char *at, const char *end)
{
  gint64 *length = &fasta->lengths[fasta->chrom];
  while (at < end && *length < MAX_CHROM_LENGTH) {
    int n = (int) MIN (end - at, ALIGNMENT_BIN_SIZE - *length % ALIGNMENT_BIN_SIZE);
    guint16 strong = 0, weak = 0, letters = 0;
    for (int i = 0; i < n; i++) {
      guint8 base = at[i] | 0x20;
      strong += (base == 'c') | (base == 'g');
      weak += (base == 'a') | (base == 't');
      letters += base >= 'a';
    }
    Bases *bin = &fasta->bins[fasta->chrom][*length / ALIGNMENT_BIN_SIZE];
    bin->strong += strong;
    bin->weak += weak;
    *length += letters;
    at += n;
  }
}

static void
add_chunk (Fasta *fasta, const char *at, const char *end)
{
  while (at < end) {
    const char *mark = memchr (at, fasta->in_title ? '\n' : '>', end - at), *stop = mark ? mark : end;
    if (fasta->in_title)
      g_string_truncate (g_string_append_len (fasta->title, at, stop - at), 64);
    else if (fasta->chrom >= 0)
      add_sequence (fasta, at, stop);
    if (!mark)
      return;
    if (fasta->in_title)
      fasta->chrom = chrom_parse (g_strdelimit (fasta->title->str, " \t\r", '\0'));
    g_string_truncate (fasta->title, 0);
    fasta->in_title = !fasta->in_title;
    at = mark + 1;
  }
}

static gboolean
scan_fasta (const char *path, Fasta *fasta, const Job *job, GError **error)
{
  g_autoptr (BGZF) stream = file_stream (path, error);
  if (!stream)
    return FALSE;
  if (bgzf_compression (stream) == bgzf && job_threads (job) > 1)
    bgzf_mt (stream, job_threads (job), 64);
  g_autofree char *chunk = g_malloc (CHUNK);
  gint64 done = 0;
  for (gssize size; (size = bgzf_read (stream, chunk, CHUNK)) != 0; done += CHUNK) {
    if (size < 0)
      return fail_damaged_file (error, path);
    if (!job_continue (job, error))
      return FALSE;
    add_chunk (fasta, chunk, chunk + size);
    job_report (job, _ ("Reading the genome"), MIN ((double) done / 3.2e9, 1));
  }
  return TRUE;
}

GcTrack *
fasta_gc (const char *path, const Job *job, GError **error)
{
  g_autoptr (GString) title = g_string_new (NULL);
  g_autofree Fasta *fasta = g_new0 (Fasta, 1);
  fasta->title = title;
  fasta->chrom = -1;
  if (!scan_fasta (path, fasta, job, error))
    return NULL;
  Build build;
  if (!build_recognise (fasta->lengths, 1, &build)) {
    fail (error, CHORION_ERROR_INPUT,
          _ ("The chromosome lengths in %s fit none of GRCh37, GRCh38 and T2T-CHM13. Give the genome that "
             "the reads were aligned to."),
          path);
    return NULL;
  }
  GcTrack *track = g_new (GcTrack, 1);
  track->grid = grid_make (build, ALIGNMENT_BIN_SIZE);
  track->gc = g_new (float, grid_bins (&track->grid));
  for (int c = 0; c < N_CHROMS; c++)
    for (int bin = track->grid.first[c]; bin < track->grid.first[c + 1]; bin++) {
      Bases bases = fasta->bins[c][bin - track->grid.first[c]];
      int known = bases.strong + bases.weak;
      track->gc[bin] = known > 0 ? (float) bases.strong / (float) known : NAN;
    }
  return track;
}
