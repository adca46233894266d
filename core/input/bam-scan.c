/* Inflating is nearly all the work of reading a BAM file. Each thread takes the next run of BGZF blocks,
 * inflates it, waits for its turn and parses the records where they lie, still in its cache. Layouts: SAMv1,
 * section 4. */
#include "input/bam-scan.h"

#define HTS_ALLOW_UNALIGNED 0 /* its short cut is undefined behaviour to clang, and gains nothing */
#include <htslib/hts_endian.h>
#include <isa-l/crc.h>
#include <unistd.h>

#include "base/i18n.h"
#include "input/file.h"

#define PACKED_SIZE (256 << 10)
#define CHUNK_SIZE (1 << 20)
#define BLOCK_HEADER 18
#define BLOCK_TRAILER 8
#define RECORD_CORE 36 /* with the length that precedes it */
#define MAX_RECORD (64 << 20)
#define CHUNKS_PER_REPORT 32

typedef struct {
  const Job *job;
  int fd;
  gint64 file_size;
  int stopped; /* atomic */

  GMutex read_lock;
  gint64 offset;
  int n_taken;

  GMutex turn_lock;
  GCond turn_passed;
  int turn;

  /* For the thread whose turn it is. */
  Counter *counter;
  gsize skip;        /* the header's share of the first chunk */
  GByteArray *carry; /* a record that the previous chunk began */
} Scan;

typedef struct {
  int number;
  gint64 offset;
  gsize packed_size, size;
  guint8 packed[PACKED_SIZE], data[CHUNK_SIZE];
} Chunk;

/* The size of the block that starts here, or 0 if none does. */
static gsize
block_size (const guint8 *block)
{
  gsize size = le_to_u16 (block + 16) + 1;
  gboolean is_block = memcmp (block, "\x1f\x8b\x08\x04", 4) == 0 && memcmp (block + 10, "\6\0BC\2\0", 6) == 0;
  return is_block && size >= BLOCK_HEADER + BLOCK_TRAILER ? size : 0;
}

/* Takes as many whole blocks as fit: none means damage. FALSE at the end of the file. */
static gboolean
take_chunk (Scan *scan, Chunk *chunk)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&scan->read_lock);
  (void) locker;
  if (scan->offset >= scan->file_size || g_atomic_int_get (&scan->stopped))
    return FALSE;
  gssize got = pread (scan->fd, chunk->packed, PACKED_SIZE, scan->offset);
  chunk->packed_size = chunk->size = 0;
  while (got - (gssize) chunk->packed_size >= BLOCK_HEADER) {
    gsize size = block_size (chunk->packed + chunk->packed_size), end = chunk->packed_size + size;
    if (size == 0 || end > (gsize) got || le_to_u32 (chunk->packed + end - 4) > CHUNK_SIZE - chunk->size)
      break;
    chunk->size += le_to_u32 (chunk->packed + end - 4);
    chunk->packed_size = end;
  }
  chunk->number = scan->n_taken++;
  chunk->offset = scan->offset += (gint64) chunk->packed_size;
  return TRUE;
}

static gboolean
inflate_chunk (Inflater *inflater, Chunk *chunk)
{
  guint8 *out = chunk->data;
  for (const guint8 *block = chunk->packed; block < chunk->packed + chunk->packed_size;
       block += block_size (block)) {
    const guint8 *deflated = block + BLOCK_HEADER, *trailer = block + block_size (block) - BLOCK_TRAILER;
    gsize size = le_to_u32 (trailer + 4);
    if (libdeflate_deflate_decompress (inflater, deflated, trailer - deflated, out, size, NULL) !=
            LIBDEFLATE_SUCCESS ||
        crc32_gzip_refl (0, out, size) != le_to_u32 (trailer))
      return FALSE;
    out += size;
  }
  return chunk->packed_size > 0;
}

/* With the four bytes that state it. */
static inline gsize
record_size (const guint8 *record)
{
  return (gsize) le_to_u32 (record) + 4;
}

static inline gboolean
add_record (Counter *counter, const guint8 *record, gsize size)
{
  if (size < RECORD_CORE)
    return FALSE;
  gsize n_cigar = le_to_u16 (record + 16), n_bases = le_to_u32 (record + 20);
  gsize cigar = RECORD_CORE + record[12], bases = cigar + 4 * n_cigar;
  return bases + (n_bases + 1) / 2 + n_bases <= size &&
         counter_add (counter, &(Read){ .contig = le_to_i32 (record + 4),
                                        .position = le_to_i32 (record + 8),
                                        .mapq = record[13],
                                        .flag = le_to_u16 (record + 18),
                                        .mate_contig = le_to_i32 (record + 24),
                                        .mate_position = le_to_i32 (record + 28),
                                        .template_length = le_to_i32 (record + 32),
                                        .n_cigar = (int) n_cigar,
                                        .n_bases = (int) n_bases,
                                        .cigar = record + cigar,
                                        .bases = record + bases });
}

/* Moves bytes to the carried record until it is `size` long. FALSE if the chunk ends first. */
static gboolean
fill_carry (GByteArray *carry, gsize size, const guint8 **at, const guint8 *end)
{
  gsize n = MIN (size - MIN (size, carry->len), (gsize) (end - *at));
  g_byte_array_append (carry, *at, n);
  *at += n;
  return carry->len >= size;
}

static gboolean
parse_chunk (Scan *scan, const Chunk *chunk)
{
  const guint8 *at = chunk->data + MIN (scan->skip, chunk->size), *end = chunk->data + chunk->size;
  GByteArray *carry = scan->carry;
  scan->skip = 0;
  if (carry->len > 0) {
    if (!fill_carry (carry, 4, &at, end) || !fill_carry (carry, record_size (carry->data), &at, end))
      return carry->len <= MAX_RECORD;
    if (!add_record (scan->counter, carry->data, carry->len))
      return FALSE;
    g_byte_array_set_size (carry, 0);
  }
  for (; end - at >= 4 && record_size (at) <= (gsize) (end - at); at += record_size (at))
    if (!add_record (scan->counter, at, record_size (at)))
      return FALSE;
  g_byte_array_append (carry, at, end - at);
  return TRUE;
}

static void
parse_in_turn (Scan *scan, const Chunk *chunk, gboolean inflated)
{
  g_mutex_lock (&scan->turn_lock);
  while (scan->turn != chunk->number)
    g_cond_wait (&scan->turn_passed, &scan->turn_lock);
  if (g_atomic_int_get (&scan->stopped) || !inflated || !parse_chunk (scan, chunk) ||
      !job_continue (scan->job, NULL))
    g_atomic_int_set (&scan->stopped, TRUE);
  if (++scan->turn % CHUNKS_PER_REPORT == 0)
    job_report (scan->job, _ ("Counting reads"), (double) chunk->offset / (double) scan->file_size);
  g_cond_broadcast (&scan->turn_passed);
  g_mutex_unlock (&scan->turn_lock);
}

static gboolean
work (int thread, gpointer data, GError **error)
{
  g_autoptr (Inflater) inflater = libdeflate_alloc_decompressor ();
  g_autofree Chunk *chunk = g_new (Chunk, 1);
  while (take_chunk (data, chunk))
    parse_in_turn (data, chunk, inflate_chunk (inflater, chunk));
  return TRUE;
}

gboolean
bam_scan (const char *path, gint64 virtual_offset, Counter *counter, const Job *job, GError **error)
{
  g_autoptr (GByteArray) carry = g_byte_array_new ();
  Scan scan = { .job = job,
                .fd = file_open (path, error),
                .offset = virtual_offset >> 16,
                .counter = counter,
                .skip = virtual_offset & 0xFFFF,
                .carry = carry };
  if (scan.fd < 0)
    return FALSE;
  scan.file_size = lseek (scan.fd, 0, SEEK_END);
  gboolean ok = job_for_each (job, NULL, job_threads (job), work, &scan, error) && job_continue (job, error);
  close (scan.fd);
  g_mutex_clear (&scan.read_lock);
  g_mutex_clear (&scan.turn_lock);
  g_cond_clear (&scan.turn_passed);
  return ok && ((!scan.stopped && carry->len == 0) || fail_damaged_file (error, path));
}
