/* A GC track from a genome's FASTA or from a table `chrom start end gc`, either plain or gzip. */
#pragma once

#include "base/job.h"
#include "genome/gc-track.h"

/* A FASTA gives 5 kb bins; a table keeps its own. */
GcTrack *gc_track_read (const char *path, const Job *job, GError **error);

/* Whether this is a readable FASTA file, which a CRAM can be decoded against. */
gboolean file_is_fasta (const char *path);
