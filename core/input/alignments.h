/* Counting a BAM, CRAM or SAM file. Private to input/. */
#pragma once

#include "input/count-file.h"

Counts *alignments_count (const char *path, const CountOptions *options, const Job *job, GError **error);
