/* Opening input files, which are always local. Private to input/. */
#pragma once

#include <gio/gio.h>
#include <htslib/bgzf.h>
#include <htslib/hfile.h>
#include <htslib/hts.h>
#include <libdeflate.h>

typedef struct libdeflate_decompressor Inflater;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Inflater, libdeflate_free_decompressor)

typedef enum {
  FILE_ALIGNMENTS,
  FILE_FASTA,
  FILE_FASTQ,
  FILE_OTHER,
} FileKind;

gboolean path_is_url (const char *path);

/* A descriptor of a regular file that is not empty, or −1. htslib only ever gets descriptors, since it would
 * take some paths for URLs. */
int file_open (const char *path, GError **error);

gboolean file_kind (const char *path, FileKind *kind, GError **error);

/* A stream that undoes gzip, if the file has it. */
BGZF *file_stream (const char *path, GError **error);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (BGZF, bgzf_close)

/* The contents with gzip undone, followed by a NUL that `size` does not count. Refuses more than `limit_mb`.
 */
char *file_load (const char *path, int limit_mb, gsize *size, GError **error);

/* These return FALSE. */
gboolean fail_damaged_file (GError **error, const char *path);
gboolean fail_large_file (GError **error, const char *path, int limit_mb);
gboolean fail_url (GError **error, const char *path);
