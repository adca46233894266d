/* A stretch is a pair of cuts in the running sums of weight and of weighted value. The cuts are grouped in a
 * binary tree of blocks, and a pair of blocks is opened only if some stretch between them could beat the best
 * so far. */
#include "stats/segmentation.h"

#include <math.h>

#define LEAF 8
#define JOIN_Z 3.0

/* The values that are not masked. */
typedef struct {
  int n;
  int *position;
  double *value, *weight;
} Points;

typedef struct {
  double low, high;
} Range;

typedef struct {
  int n_cuts;
  double *weight, *sum, *squares; /* running, up to each cut */
  double inverse_total;           /* of the weight, against the rest; 0 against zero */
  int sign;
  Range *ranges[32]; /* of `sum`, in each block of LEAF << level cuts */
  double best;       /* z² */
  int start, end;
} Search;

typedef struct {
  int from, to; /* blocks */
  double bound;
} Pair;

static Points
points_new (const float *values, const float *weights, int n)
{
  Points points = { 0, g_new (int, n), g_new (double, n), g_new (double, n) };
  for (int i = 0; i < n; i++) {
    points.position[points.n] = i;
    points.value[points.n] = values[i];
    points.weight[points.n] = weights[i];
    points.n += weights[i] > 0 && isfinite (values[i] * weights[i]);
  }
  return points;
}

static void
points_clear (Points *points)
{
  g_free (points->position);
  g_free (points->value);
  g_free (points->weight);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Points, points_clear)

/* Its ends still count points, not positions. */
static Stretch
measure (const Points *points, int start, int end)
{
  double weight = 0, sum = 0;
  for (int i = start; i < end; i++) {
    weight += points->weight[i];
    sum += points->weight[i] * points->value[i];
  }
  return (Stretch){ start, end, sum / weight, weight, sum / sqrt (weight) };
}

static void
place (const Points *points, Stretch *stretch)
{
  stretch->start = points->position[stretch->start];
  stretch->end = points->position[stretch->end - 1] + 1;
}

/* The variance of a stretch's weighted sum. */
static inline double
variance (const Search *search, double weight)
{
  return weight * (1 - weight * search->inverse_total);
}

/* No stretch from a cut of one block to a cut of the other has a higher z². */
static inline double
bound (const Search *search, int level, int from, int to)
{
  int size = LEAF << level, first = from * size, last = MIN (search->n_cuts, (to + 1) * size) - 1;
  double widest = search->weight[last] - search->weight[first];
  if (to - from < 2) {
    /* The stretch can be as light as one value, but explains no more than the squares that it spans. */
    double share = 1 - widest * search->inverse_total;
    return share > 0 ? (search->squares[last] - search->squares[first]) / share : INFINITY;
  }
  const Range *a = &search->ranges[level][from], *b = &search->ranges[level][to];
  double rise = search->sign < 0 ? 0 : b->high - a->low, fall = search->sign > 0 ? 0 : a->high - b->low;
  double change = MAX (0, MAX (rise, fall));
  double narrowest = search->weight[to * size] - search->weight[first + size - 1];
  double least = MIN (variance (search, narrowest), variance (search, widest));
  return least > 0 ? change * change / least : INFINITY;
}

static void
scan_leaves (Search *search, int from, int to)
{
  int last = MIN (search->n_cuts, (to + 1) * LEAF) - 1;
  for (int start = from * LEAF; start < MIN (last, (from + 1) * LEAF); start++) {
    /* Against the rest, a stretch that reaches the end is the same split as one from the start. */
    int stop = search->inverse_total > 0 ? MIN (last, search->n_cuts - 2) : last;
    for (int end = MAX (start + 1, to * LEAF); end <= stop; end++) {
      double change = search->sum[end] - search->sum[start];
      double spread = variance (search, search->weight[end] - search->weight[start]);
      if (change * change > search->best * spread && spread > 0 && change * search->sign >= 0) {
        search->best = change * change / spread;
        search->start = start;
        search->end = end;
      }
    }
  }
}

static void
explore (Search *search, int level, int from, int to)
{
  if (level == 0) {
    scan_leaves (search, from, to);
    return;
  }
  level--;
  Pair pairs[4];
  int n = 0;
  for (int a = 2 * from; a <= 2 * from + 1; a++) {
    for (int b = MAX (a, 2 * to); b <= 2 * to + 1 && b * (LEAF << level) < search->n_cuts; b++) {
      Pair pair = { a, b, bound (search, level, a, b) };
      if (pair.bound <= search->best)
        continue;
      int slot = n++;
      for (; slot > 0 && pairs[slot - 1].bound < pair.bound; slot--)
        pairs[slot] = pairs[slot - 1];
      pairs[slot] = pair;
    }
  }
  for (int i = 0; i < n && pairs[i].bound > search->best; i++)
    explore (search, level, pairs[i].from, pairs[i].to);
}

/* Fills the tree's levels into `ranges`, and returns the top one. */
static int
build_tree (Search *search, Range *ranges)
{
  int n = (search->n_cuts + LEAF - 1) / LEAF, level = 0;
  search->ranges[0] = ranges;
  for (int block = 0; block < n; block++) {
    Range range = { INFINITY, -INFINITY };
    for (int cut = block * LEAF; cut < MIN (search->n_cuts, (block + 1) * LEAF); cut++)
      range = (Range){ MIN (range.low, search->sum[cut]), MAX (range.high, search->sum[cut]) };
    ranges[block] = range;
  }
  for (; n > 1; n = (n + 1) / 2) {
    Range *below = search->ranges[level], *above = search->ranges[++level] = below + n;
    for (int block = 0; block < n; block += 2) {
      Range a = below[block], b = below[MIN (block + 1, n - 1)];
      above[block / 2] = (Range){ MIN (a.low, b.low), MAX (a.high, b.high) };
    }
  }
  return level;
}

/* The best stretch of the points from `start` to `end`. */
static gboolean
find_best (const Points *points, int start, int end, gboolean against_rest, int sign, double min_z,
           Stretch *best)
{
  int n_cuts = end - start + 1;
  if (n_cuts < (against_rest ? 3 : 2))
    return FALSE;
  Stretch whole = against_rest ? measure (points, start, end) : (Stretch){ .weight = INFINITY };
  g_autofree double *running = g_new (double, 3 * (gsize) n_cuts);
  Search search = { n_cuts,           running, running + n_cuts,     running + 2 * (gsize) n_cuts,
                    1 / whole.weight, sign,    .best = min_z * min_z };
  double weight = 0, sum = 0, squares = 0;
  search.weight[0] = search.sum[0] = search.squares[0] = 0;
  for (int cut = 1, i = start; cut < n_cuts; cut++, i++) {
    double offset = points->value[i] - whole.mean;
    search.weight[cut] = weight += points->weight[i];
    search.sum[cut] = sum += points->weight[i] * offset;
    search.squares[cut] = squares += points->weight[i] * offset * offset;
  }
  g_autofree Range *ranges = g_new (Range, 2 * (n_cuts / LEAF) + G_N_ELEMENTS (search.ranges));
  explore (&search, build_tree (&search, ranges), 0, 0);
  if (search.end == 0)
    return FALSE;

  *best = measure (points, start + search.start, start + search.end);
  if (search.start == 0 && best->weight > whole.weight / 2)
    *best = measure (points, start + search.end, end);
  best->z = copysign (sqrt (search.best), best->mean - whole.mean);
  return TRUE;
}

static gboolean
find_in_all (const float *values, const float *weights, int n, gboolean against_rest, int sign, double min_z,
             Stretch *best)
{
  g_auto (Points) points = points_new (values, weights, n);
  if (!find_best (&points, 0, points.n, against_rest, sign, min_z, best))
    return FALSE;
  place (&points, best);
  return TRUE;
}

gboolean
stretch_against_rest (const float *values, const float *weights, int n, double min_z, Stretch *best)
{
  return find_in_all (values, weights, n, TRUE, 0, min_z, best);
}

gboolean
stretch_against_zero (const float *values, const float *weights, int n, double min_z, int sign, Stretch *best)
{
  return find_in_all (values, weights, n, FALSE, sign, min_z, best);
}

double
segmentation_base_level (const float *values, const float *weights, int n, double min_z, double expected)
{
  g_auto (Points) points = points_new (values, weights, n);
  Stretch part, whole = measure (&points, 0, points.n);
  if (!find_best (&points, 0, points.n, TRUE, 0, min_z, &part))
    return whole.mean;
  double rest = stretch_rest_mean (&whole, &part), share = part.weight / whole.weight;
  double heavier = share > 0.5 ? part.mean : rest, lighter = share > 0.5 ? rest : part.mean;
  gboolean fits = fabs (share - 0.5) < 0.4 && 2 * fabs (lighter - expected) < fabs (heavier - expected);
  return fits ? lighter : heavier;
}

/* Appends a piece, first joining it to those before that it does not differ from: a split in three is
 * significant as a whole, but one of its cuts may only trim a few values off an end. */
static void
append_piece (const Points *points, GArray *pieces, Stretch piece, double join_z)
{
  while (pieces->len > 0) {
    Stretch before = g_array_index (pieces, Stretch, pieces->len - 1);
    if (fabs (piece.mean - before.mean) >= join_z * sqrt (1 / piece.weight + 1 / before.weight))
      break;
    piece = measure (points, before.start, piece.end);
    g_array_set_size (pieces, pieces->len - 1);
  }
  g_array_append_val (pieces, piece);
}

GArray *
segmentation_find (const float *values, const float *weights, int n, double min_z)
{
  g_auto (Points) points = points_new (values, weights, n);
  GArray *pieces = g_array_new (FALSE, FALSE, sizeof (Stretch));
  g_autofree int *ends = g_new (int, points.n + 1); /* a stack of the cuts still ahead, the nearest on top */
  int n_ends = 0;
  ends[n_ends++] = points.n;
  for (int start = 0; start < points.n;) {
    int end = ends[n_ends - 1];
    Stretch best;
    if (!find_best (&points, start, end, TRUE, 0, min_z, &best)) {
      append_piece (&points, pieces, measure (&points, start, end), MIN (min_z, JOIN_Z));
      start = ends[--n_ends];
      continue;
    }
    if (best.end < end)
      ends[n_ends++] = best.end;
    if (best.start > start)
      ends[n_ends++] = best.start;
  }
  for (guint i = 0; i < pieces->len; i++)
    place (&points, &g_array_index (pieces, Stretch, i));
  return pieces;
}
