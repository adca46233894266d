/* The fast path through a BAM file. Private to input/. */
#pragma once

#include "input/counter.h"

/* Gives the counter every record from a BGZF virtual offset to the end of the file. */
gboolean bam_scan (const char *path, gint64 virtual_offset, Counter *counter, const Job *job, GError **error);
