#include "input/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/i18n.h"

/* Without a REF_PATH, or with a server in it, htslib downloads a CRAM's genome. Its messages give way to
 * ours. */
__attribute__ ((constructor)) static void
keep_htslib_offline (void)
{
  g_setenv ("REF_PATH", "/dev/null", TRUE);
  hts_set_log_level (HTS_LOG_OFF);
}

gboolean
fail_damaged_file (GError **error, const char *path)
{
  return fail (error, CHORION_ERROR_INPUT, _ ("%s is truncated or corrupt. Copy it or make it again."), path);
}

gboolean
fail_large_file (GError **error, const char *path, int limit_mb)
{
  return fail (error, CHORION_ERROR_LIMIT,
               _ ("%s holds more than the limit of %d MB for such a file. Check that it is the right file."),
               path, limit_mb);
}

gboolean
fail_url (GError **error, const char *path)
{
  return fail (error, CHORION_ERROR_INPUT,
               _ ("%s is a URL, and Chorion opens no network connection. Give a local file."), path);
}

static gboolean
fail_unreadable (GError **error, const char *path)
{
  return fail (error, CHORION_ERROR_INPUT, _ ("Cannot read %s: %s. Check the file’s name and permissions."),
               path, g_strerror (errno));
}

gboolean
path_is_url (const char *path)
{
  return strstr (path, "://") && g_uri_peek_scheme (path);
}

int
file_open (const char *path, GError **error)
{
  struct stat status;
  int fd = -1;
  if (path_is_url (path))
    fail_url (error, path);
  else if (stat (path, &status) == 0 && !S_ISREG (status.st_mode))
    fail (error, CHORION_ERROR_INPUT, _ ("%s is a folder, a pipe or a device. Give a file."), path);
  else if ((fd = open (path, O_RDONLY | O_CLOEXEC)) < 0)
    fail_unreadable (error, path);
  else if (lseek (fd, 0, SEEK_END) > 0 && lseek (fd, 0, SEEK_SET) == 0)
    return fd;
  else
    fail (error, CHORION_ERROR_INPUT, _ ("%s is empty. Copy it or make it again."), path);
  if (fd >= 0)
    close (fd);
  return -1;
}

gboolean
file_kind (const char *path, FileKind *kind, GError **error)
{
  int fd = file_open (path, error);
  if (fd < 0)
    return FALSE;
  hFILE *file = hdopen (fd, "r");
  htsFormat format;
  int status = hts_detect_format (file, &format);
  hclose_abruptly (file);
  if (status < 0)
    return fail_damaged_file (error, path);
  if (format.format == sam || format.format == bam || format.format == cram)
    *kind = FILE_ALIGNMENTS;
  else if (format.format == fasta_format)
    *kind = FILE_FASTA;
  else
    *kind = format.format == fastq_format ? FILE_FASTQ : FILE_OTHER;
  return TRUE;
}

BGZF *
file_stream (const char *path, GError **error)
{
  int fd = file_open (path, error);
  BGZF *stream = fd < 0 ? NULL : bgzf_dopen (fd, "r");
  if (fd >= 0 && !stream)
    fail_damaged_file (error, path);
  return stream;
}

/* A gzip file may have many members, as bgzip's do; the last one states its own size, which is a first guess.
 */
static char *
gunzip (const char *path, const char *packed, gsize *size, int limit_mb, GError **error)
{
  g_autoptr (Inflater) inflater = libdeflate_alloc_decompressor ();
  gsize limit = (gsize) limit_mb << 20, packed_size = *size;
  guint32 stated;
  memcpy (&stated, packed + packed_size - 4, 4);
  gsize capacity = MIN (CLAMP (stated, 4 * packed_size, 20 * packed_size), limit);
  g_autofree char *text = g_malloc (capacity + 1);
  *size = 0;
  for (gsize at = 0, used, made; at < packed_size;) {
    enum libdeflate_result result = libdeflate_gzip_decompress_ex (
        inflater, packed + at, packed_size - at, text + *size, capacity - *size, &used, &made);
    if (result == LIBDEFLATE_SUCCESS) {
      at += used;
      *size += made;
    } else if (result != LIBDEFLATE_INSUFFICIENT_SPACE) {
      fail_damaged_file (error, path);
      return NULL;
    } else if (capacity == limit) {
      fail_large_file (error, path, limit_mb);
      return NULL;
    } else {
      capacity = MIN (4 * MAX (capacity, packed_size), limit);
      text = g_realloc (text, capacity + 1);
    }
  }
  text[*size] = '\0';
  return g_steal_pointer (&text);
}

char *
file_load (const char *path, int limit_mb, gsize *size, GError **error)
{
  int fd = file_open (path, error);
  if (fd < 0)
    return NULL;
  *size = lseek (fd, 0, SEEK_END);
  close (fd);
  g_autofree char *data = NULL;
  if (*size > (gsize) limit_mb << 20)
    fail_large_file (error, path, limit_mb);
  else if (!g_file_get_contents (path, &data, size, NULL))
    fail_unreadable (error, path);
  else if (*size >= 4 && g_str_has_prefix (data, "\x1f\x8b"))
    return gunzip (path, data, size, limit_mb, error);
  return g_steal_pointer (&data);
}
