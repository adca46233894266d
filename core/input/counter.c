/* A read that passes the filters is counted, and leaves a 32-bit key in the bucket of its stretch of the
 * genome. Duplicates then meet in one small bucket whatever the order of the file, and are taken out again
 * when the bucket is settled. */
#include "input/counter.h"

#include <htslib/sam.h>
#include <math.h>

/* A key: the anchor's place in its bucket (16 bits), the strand, whether it is a pair, and the length (14
 * bits). The anchor is a single read's 5′ end, or a pair's leftmost base. */
#define BUCKET_BITS 16
#define KEY_REVERSE (1u << 15)
#define KEY_PAIR (1u << 14)
#define MAX_SPAN ((int) KEY_PAIR - 1)

typedef struct {
  guint32 *keys;
  guint32 n, capacity;
} Bucket;

typedef struct {
  guint32 strands[2], short_fragments;
  guint32 strong_bases, known_bases;
} Bin;

/* In a file that is not sorted by position, each fragment's bin and bucket are far from the last one's. So
 * fragments wait in a short queue while those are fetched into the cache. */
#define QUEUE_LENGTH 64

typedef struct {
  Bin *bin;
  Bucket *bucket;
  guint32 key, strong_bases, known_bases;
} Fragment;

struct Counter {
  CountOptions options;
  Grid grid;
  const int *chroms;
  int n_contigs, lengths[N_CHROMS];
  gboolean sorted, disorder, passed[N_CHROMS];
  int current, previous; /* chromosomes of a sorted file, or −1 */
  int unsettled;         /* how many of the previous one's buckets are still to settle */
  Bucket *buckets[N_CHROMS];
  Bin *bins;
  gint64 sizes[2][N_SIZES]; /* of single reads, and of pairs */
  CountTallies tallies;
  Fragment queue[QUEUE_LENGTH];
  int n_queued;
};

static int
n_buckets (const Counter *counter, int chrom)
{
  return ((counter->lengths[chrom] + MAX_SPAN) >> BUCKET_BITS) + 1;
}

Counter *
counter_new (Build build, const int *chroms, int n_contigs, gboolean sorted, const CountOptions *options)
{
  Counter *counter = g_new (Counter, 1);
  *counter = (Counter){ .options = *options,
                        .grid = grid_make (build, options->bin_size),
                        .chroms = chroms,
                        .n_contigs = n_contigs,
                        .sorted = sorted,
                        .current = -1 };
  counter->bins = g_new0 (Bin, grid_bins (&counter->grid));
  for (int c = 0; c < N_CHROMS; c++) {
    counter->lengths[c] = chrom_length (build, c);
    counter->buckets[c] = g_new0 (Bucket, n_buckets (counter, c));
  }
  return counter;
}

void
counter_free (Counter *counter)
{
  for (int c = 0; c < N_CHROMS; c++) {
    for (int i = 0; i < n_buckets (counter, c); i++)
      g_free (counter->buckets[c][i].keys);
    g_free (counter->buckets[c]);
  }
  g_free (counter->bins);
  g_free (counter);
}

static inline Bin *
bin_at (Counter *counter, int chrom, int position)
{
  return &counter->bins[counter->grid.first[chrom] + position / counter->grid.bin_size];
}

/* Adds a key's fragment to its bin, or with a `change` of −1 takes it out again. */
static inline void
count_key (Counter *counter, Bin *bin, guint32 key, int change)
{
  gboolean pair = (key & KEY_PAIR) != 0;
  int span = (int) key & MAX_SPAN;
  bin->strands[(key & KEY_REVERSE) != 0] += change;
  bin->short_fragments += change * (pair & (span <= SHORT_FRAGMENT));
  counter->sizes[pair][MIN (span, N_SIZES - 1)] += change;
}

/* How far a fragment's anchor lies from its leftmost base. */
static inline int
anchor_offset (guint32 key)
{
  return ((key & (KEY_REVERSE | KEY_PAIR)) == KEY_REVERSE) * (((int) key & MAX_SPAN) - 1);
}

/* What duplicates share: a single read's length is no part of it. */
static inline guint32
identity (guint32 key)
{
  return key & KEY_PAIR ? key : key & ~(guint32) MAX_SPAN;
}

/* Of duplicates the longest counts, so that the order of the file does not matter. No key is 0. */
static void
remove_duplicates (Counter *counter, int chrom, int index)
{
  const Bucket *bucket = &counter->buckets[chrom][index];
  int bits = (int) g_bit_storage (bucket->n) + (bucket->n < 4096 ? 3 : 1);
  g_autofree guint32 *seen = g_new0 (guint32, (gsize) 1 << bits);
  for (guint32 i = 0; i < bucket->n; i++) {
    guint32 key = bucket->keys[i];
    gsize slot = identity (key) * G_GUINT64_CONSTANT (0x9E3779B97F4A7C15) >> (64 - bits);
    while (seen[slot] && identity (seen[slot]) != identity (key))
      slot = (slot + 1) & (((gsize) 1 << bits) - 1);
    if (seen[slot]) {
      counter->tallies.unmarked_duplicates++;
      guint32 shorter = MIN (seen[slot], key);
      int anchor = index << BUCKET_BITS | (int) (key >> BUCKET_BITS);
      count_key (counter, bin_at (counter, chrom, anchor - anchor_offset (shorter)), shorter, -1);
    }
    seen[slot] = MAX (seen[slot], key);
  }
}

static void
settle (Counter *counter, int chrom, int index)
{
  Bucket *bucket = &counter->buckets[chrom][index];
  if (bucket->n > 0)
    remove_duplicates (counter, chrom, index);
  g_free (bucket->keys);
  *bucket = (Bucket){ 0 };
}

/* A chromosome that has passed is settled a little at a time, so that the threads that feed us need not wait.
 */
static void
make_room (Counter *counter, Bucket *bucket)
{
  for (int i = 0; i < 4 && counter->unsettled > 0; i++)
    settle (counter, counter->previous, --counter->unsettled);
  bucket->capacity += bucket->capacity / 4 + 160;
  bucket->keys = g_renew (guint32, bucket->keys, bucket->capacity);
}

static inline void
place (Counter *counter, const Fragment *fragment)
{
  Bin *bin = fragment->bin;
  count_key (counter, bin, fragment->key, 1);
  if (bin->known_bases < G_MAXINT32) {
    bin->strong_bases += fragment->strong_bases;
    bin->known_bases += fragment->known_bases;
  }
  if (!counter->options.remove_duplicates)
    return;
  Bucket *bucket = fragment->bucket;
  if (bucket->n == bucket->capacity)
    make_room (counter, bucket);
  bucket->keys[bucket->n++] = fragment->key;
}

static void
empty_queue (Counter *counter)
{
  for (int i = 0; i < counter->n_queued; i++)
    place (counter, &counter->queue[i]);
  counter->n_queued = 0;
}

static inline void
enqueue (Counter *counter, Fragment fragment)
{
  if (counter->n_queued == QUEUE_LENGTH)
    empty_queue (counter);
  __builtin_prefetch (fragment.bin);
  __builtin_prefetch (fragment.bucket);
  counter->queue[counter->n_queued++] = fragment;
}

static void
enter_chromosome (Counter *counter, int chrom)
{
  counter->disorder = counter->passed[chrom];
  counter->passed[chrom] = TRUE;
  counter->previous = counter->current;
  counter->unsettled = counter->current < 0 ? 0 : n_buckets (counter, counter->current);
  counter->current = chrom;
}

typedef guint64 Words __attribute__ ((vector_size (16)));

#define EACH_BYTE(byte) (G_GUINT64_CONSTANT (0x0101010101010101) * (byte))

/* The sum of the 32 nibbles, none of which is over 7. */
static inline guint32
nibble_sum (Words words)
{
  guint64 sums = words[0] + words[1];
  return ((sums & EACH_BYTE (0x0F)) + (sums >> 4 & EACH_BYTE (0x0F))) * EACH_BYTE (1) >> 56;
}

/* The last `n` bytes before `end`, of the `size` that are there, among zeros. */
static inline Words
last_bytes (const guint8 *end, int n, int size)
{
  static const guint64 window[4] = { 0, 0, G_MAXUINT64, G_MAXUINT64 };
  Words words = { 0 }, mask;
  if (size < 16) {
    memcpy (&words, end - n, n);
    return words;
  }
  memcpy (&words, end - 16, 16);
  memcpy (&mask, (const guint8 *) window + n, 16);
  return words & mask;
}

/* BAM has A, C, G and T as the bits 1, 2, 4 and 8 of a nibble, and N as all four. */
static inline void
add_bases (Fragment *fragment, const guint8 *bases, int n_bases)
{
  for (int size = n_bases / 2 + n_bases % 2, at = 0; at < size;) {
    Words strong = { 0 }, weak = { 0 };
    for (int stop = MIN (size, at + 7 * 16), n; at < stop; at += n) {
      n = MIN (16, size - at);
      Words words = last_bytes (bases + at + n, n, at + n);
      strong += (words >> 1 ^ words >> 2) & EACH_BYTE (0x11);
      weak += (words ^ words >> 3) & EACH_BYTE (0x11);
    }
    guint32 n_strong = nibble_sum (strong);
    fragment->strong_bases += n_strong;
    fragment->known_bases += n_strong + nibble_sum (weak);
  }
}

static inline gint64
reference_span (const Read *read)
{
  gint64 span = 0;
  for (int i = 0; i < read->n_cigar; i++) {
    guint32 operation;
    memcpy (&operation, read->cigar + 4 * i, 4);
    if (bam_cigar_type (bam_cigar_op (operation)) & 2)
      span += bam_cigar_oplen (operation);
  }
  return MAX (span, 1);
}

/* A read whose mate is unmapped or on another contig stands alone. */
static inline void
add_fragment (Counter *counter, int chrom, const Read *read)
{
  guint32 key = ((read->flag & BAM_FREVERSE) != 0) * KEY_REVERSE;
  int left = read->position;
  if ((read->flag & (BAM_FPAIRED | BAM_FMUNMAP)) == BAM_FPAIRED && read->mate_contig == read->contig &&
      read->mate_position >= 0) {
    left = MIN (left, read->mate_position);
    gint64 size = ABS ((gint64) read->template_length);
    if (size == 0)
      size = ABS ((gint64) read->position - read->mate_position) + reference_span (read);
    /* Distant mates keep the low bits of their distance, which still tell them apart. */
    key |= KEY_PAIR | (size <= MAX_SPAN ? size : (size & MAX_SPAN) | KEY_PAIR >> 1);
  } else {
    gint64 length = reference_span (read);
    key |= MIN (length, MAX_SPAN);
  }
  int anchor = left + anchor_offset (key);
  Fragment fragment = { bin_at (counter, chrom, left), &counter->buckets[chrom][anchor >> BUCKET_BITS],
                        (guint32) anchor << BUCKET_BITS | key };
  if (counter->options.read_gc)
    add_bases (&fragment, read->bases, read->n_bases);
  if (counter->sorted)
    place (counter, &fragment);
  else
    enqueue (counter, fragment);
}

/* The tally that a read goes to if it does not count; else NULL. */
static inline double *
filter (Counter *counter, int chrom, const Read *read)
{
  CountTallies *tallies = &counter->tallies;
  if (read->flag & (BAM_FSECONDARY | BAM_FSUPPLEMENTARY))
    return &tallies->secondary;
  if (read->flag & BAM_FUNMAP || read->contig < 0 || read->position < 0)
    return &tallies->unmapped;
  if (read->flag & BAM_FQCFAIL)
    return &tallies->qc_failed;
  if (read->flag & BAM_FDUP && counter->options.remove_duplicates)
    return &tallies->marked_duplicates;
  if (read->mapq < counter->options.min_mapq)
    return &tallies->low_mapq;
  if (chrom < 0 || read->position >= counter->lengths[chrom])
    return &tallies->other_contig;
  return NULL;
}

gboolean
counter_add (Counter *counter, const Read *read)
{
  if (read->contig < -1 || read->contig >= counter->n_contigs)
    return FALSE;
  if ((read->flag & (BAM_FPAIRED | BAM_FREAD1 | BAM_FREAD2)) == (BAM_FPAIRED | BAM_FREAD2))
    return TRUE;
  counter->tallies.records++;
  int chrom = read->contig < 0 ? -1 : counter->chroms[read->contig];
  double *tally = filter (counter, chrom, read);
  if (tally) {
    ++*tally;
    return TRUE;
  }
  if (counter->sorted && chrom != counter->current)
    enter_chromosome (counter, chrom);
  add_fragment (counter, chrom, read);
  return !counter->disorder;
}

gboolean
counter_found_disorder (const Counter *counter)
{
  return counter->disorder;
}

static gboolean
has_sizes (const gint64 *sizes)
{
  gint64 n = 0;
  for (int size = 0; size < N_SIZES; size++)
    n += sizes[size];
  return n > 0;
}

/* The GC share, rounded well below its sampling error so that it packs small; NULL if the file has no bases.
 */
static float *
gc_shares (const Counter *counter, const float *total)
{
  double steps = counter->grid.bin_size < 20000 ? 100 : 10000;
  g_autofree float *gc = g_new (float, grid_bins (&counter->grid));
  gboolean any = FALSE;
  for (int i = 0; i < grid_bins (&counter->grid); i++) {
    const Bin *bin = &counter->bins[i];
    gboolean known = total[i] > 0 && bin->known_bases > 0;
    gc[i] =
        known ? (float) (rint (steps * (double) bin->strong_bases / (double) bin->known_bases) / steps) : NAN;
    any |= known;
  }
  return any ? g_steal_pointer (&gc) : NULL;
}

Counts *
counter_finish (Counter *counter)
{
  empty_queue (counter);
  for (int c = 0; c < N_CHROMS; c++)
    for (int i = 0; i < n_buckets (counter, c); i++)
      settle (counter, c, i);
  int n = grid_bins (&counter->grid);
  gboolean paired = has_sizes (counter->sizes[TRUE]);
  Counts *counts = counts_new (&counter->grid);
  counts->forward = g_new (float, n);
  counts->short_fragments = paired ? g_new (float, n) : NULL;
  for (int i = 0; i < n; i++) {
    const Bin *bin = &counter->bins[i];
    counts->total[i] = (float) (bin->strands[0] + bin->strands[1]);
    counts->forward[i] = (float) bin->strands[0];
    if (paired)
      counts->short_fragments[i] = (float) bin->short_fragments;
  }
  counts->gc = gc_shares (counter, counts->total);
  counts->sizes = g_new (double, N_SIZES);
  for (int size = 0; size < N_SIZES; size++)
    counts->sizes[size] = (double) counter->sizes[paired][size];
  counts->filters = (CountFilters){ TRUE, counter->options.min_mapq, counter->options.remove_duplicates };
  counts->tallies = counter->tallies;
  return counts;
}
