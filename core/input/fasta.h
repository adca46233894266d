/* Private to input/. */
#pragma once

#include "base/job.h"
#include "genome/gc-track.h"

/* The GC of a FASTA file's known bases, in 5 kb bins. A chromosome that the file lacks is all NAN. */
GcTrack *fasta_gc (const char *path, const Job *job, GError **error);
