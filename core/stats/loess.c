/* R fits a weighted polynomial only at the corners of a k-d tree, and joins the values and slopes there by
 * cubics. So does this. Points with the same x are summed first, so a fit costs one pass over the points and
 * a few over the distinct values. */
#include "stats/loess.h"

#include <math.h>

#include "stats/linear.h"
#include "stats/summary.h"

#define CELL 0.2     /* of a span: the most points between two vertices */
#define MARGIN 0.005 /* of the range: how far the outer vertices lie beyond the points */
#define LANES 2

typedef double Lanes __attribute__ ((vector_size (LANES * sizeof (double)), aligned (sizeof (double))));

struct Loess {
  int n, n_levels, degree;
  double span;
  double *levels; /* the distinct values of x, rising */
  int *level_of;  /* for each point; n_levels for NAN */
};

/* The levels that have points in one fit. The arrays end in a level with no weight, to fill the last lane. */
typedef struct {
  int n, n_points;
  double *x, *weight, *weighted_y;
  int *points_up_to; /* inclusive */
} Sums;

typedef struct {
  double x, value, slope;
} Vertex;

Loess *
loess_new (const float *x, int n, double span, int degree)
{
  g_return_val_if_fail (span > 0 && (degree == 1 || degree == 2), NULL);
  Loess *loess = g_new (Loess, 1);
  *loess = (Loess){ n, 0, degree, span, g_new (double, n), g_new (int, n) };
  g_autofree int *order = stats_order (x, n);
  for (int i = 0; i < n; i++) {
    float value = x[order[i]];
    if (!isnan (value) && (i == 0 || value != x[order[i - 1]]))
      loess->levels[loess->n_levels++] = value;
    loess->level_of[order[i]] = loess->n_levels - !isnan (value);
  }
  return loess;
}

void
loess_free (Loess *loess)
{
  if (!loess)
    return;
  g_free (loess->levels);
  g_free (loess->level_of);
  g_free (loess);
}

static Sums
sum_levels (const Loess *loess, const float *y, const float *weights)
{
  int size = loess->n_levels + 1;
  Sums sums = {
    0, 0, g_new0 (double, size), g_new0 (double, size), g_new0 (double, size), g_new0 (int, size)
  };
  for (int i = 0; i < loess->n; i++) {
    if (isnan (y[i]))
      continue;
    int level = loess->level_of[i];
    double weight = weights ? weights[i] : 1;
    sums.points_up_to[level]++;
    sums.weight[level] += weight;
    sums.weighted_y[level] += weight * y[i];
  }
  for (int level = 0; level < loess->n_levels; level++) {
    if (sums.points_up_to[level] == 0)
      continue;
    sums.n_points += sums.points_up_to[level];
    sums.points_up_to[sums.n] = sums.n_points;
    sums.x[sums.n] = loess->levels[level];
    sums.weight[sums.n] = sums.weight[level];
    sums.weighted_y[sums.n++] = sums.weighted_y[level];
  }
  sums.weight[sums.n] = sums.weighted_y[sums.n] = 0;
  return sums;
}

static void
sums_clear (Sums *sums)
{
  g_free (sums->x);
  g_free (sums->weight);
  g_free (sums->weighted_y);
  g_free (sums->points_up_to);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sums, sums_clear)

static int
level_at_rank (const Sums *sums, int rank)
{
  int low = 0, high = sums->n - 1;
  while (low < high) {
    int middle = (low + high) / 2;
    if (sums->points_up_to[middle] > rank)
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

static double
x_at_rank (const Sums *sums, int rank)
{
  return sums->x[level_at_rank (sums, rank)];
}

/* The rank after which the points `first` to `last` are cut: the middle, or the nearest change of x. */
static int
cut_rank (const Sums *sums, int first, int last)
{
  int middle = (first + last) / 2;
  for (int offset = 0; middle + offset < last && middle + offset >= first;
       offset = offset > 0 ? -offset : 1 - offset)
    if (x_at_rank (sums, middle + offset) != x_at_rank (sums, middle + offset + 1))
      return middle + offset;
  return middle;
}

/* Appends the vertices strictly between `left` and `right`, in order. */
static void
place_vertices (const Sums *sums, int first, int last, double left, double right, int cell_size,
                GArray *vertices)
{
  if (last - first < cell_size)
    return;
  int cut = cut_rank (sums, first, last);
  Vertex vertex = { .x = x_at_rank (sums, cut) };
  if (vertex.x == left || vertex.x == right)
    return;
  place_vertices (sums, first, cut, left, vertex.x, cell_size, vertices);
  g_array_append_val (vertices, vertex);
  place_vertices (sums, cut + 1, last, vertex.x, right, cell_size, vertices);
}

/* The rank of the first of the `count` points nearest to `x`. */
static int
nearest_points (const Sums *sums, double x, int count)
{
  int low = 0, high = sums->n_points - count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (x - x_at_rank (sums, middle) > x_at_rank (sums, middle + count) - x)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static inline Lanes
load (const double *values)
{
  return *(const Lanes *) values;
}

/* The tricube-weighted sums of u⁰ to u⁴ and of y·u⁰ to y·u², where u is the distance over the radius. */
static void
sum_moments (const Sums *sums, int first, int last, double centre, double radius, double *of_x, double *of_y)
{
  Lanes x0 = { 0 }, x1 = x0, x2 = x0, x3 = x0, x4 = x0, y0 = x0, y1 = x0, y2 = x0;
  double scale = 1 / radius;
  for (int i = first; i <= last; i += LANES) {
    Lanes u = (load (sums->x + i) - centre) * scale, square = u * u;
    Lanes rest = 1 - square * (Lanes){ fabs (u[0]), fabs (u[1]) };
    Lanes kernel = (Lanes) ((rest > 0) & (typeof (rest > 0)) (rest * rest * rest));
    Lanes weight = kernel * load (sums->weight + i), y = kernel * load (sums->weighted_y + i);
    x0 += weight;
    x1 += weight * u;
    x2 += weight * square;
    x3 += weight * square * u;
    x4 += weight * square * square;
    y0 += y;
    y1 += y * u;
    y2 += y * square;
  }
  const Lanes all[] = { x0, x1, x2, x3, x4, y0, y1, y2 };
  for (int i = 0; i < 8; i++)
    *(i < 5 ? &of_x[i] : &of_y[i - 5]) = all[i][0] + all[i][1];
}

/* Where the neighbours cannot fix a polynomial of the degree asked for, a lower one is fitted. */
static gboolean
fit_vertex (const Loess *loess, const Sums *sums, int n_neighbours, Vertex *vertex)
{
  int rank = nearest_points (sums, vertex->x, n_neighbours);
  int first = level_at_rank (sums, rank), last = level_at_rank (sums, rank + n_neighbours - 1);
  double radius = MAX (vertex->x - sums->x[first], sums->x[last] - vertex->x) * sqrt (MAX (1, loess->span));
  double of_x[5], of_y[3];
  sum_moments (sums, first, last, vertex->x, radius, of_x, of_y);
  for (int terms = loess->degree + 1; terms > 0; terms--) {
    double normal[9], beta[3] = { of_y[0], of_y[1], of_y[2] };
    for (int i = 0; i < terms * terms; i++)
      normal[i] = of_x[i / terms + i % terms];
    if (!spd_solve (normal, beta, terms))
      continue;
    vertex->value = beta[0];
    vertex->slope = terms > 1 ? beta[1] / radius : 0;
    return TRUE;
  }
  return FALSE;
}

/* NULL if there is no curve. */
static GArray *
fit_vertices (const Loess *loess, const Sums *sums)
{
  int n_neighbours = (int) MIN (sums->n_points, sums->n_points * loess->span + 1e-5);
  if (sums->n < 2 || n_neighbours <= loess->degree + 1)
    return NULL;
  double margin = MARGIN * (sums->x[sums->n - 1] - sums->x[0]);
  Vertex left = { .x = sums->x[0] - margin }, right = { .x = sums->x[sums->n - 1] + margin };
  g_autoptr (GArray) vertices = g_array_new (FALSE, FALSE, sizeof (Vertex));
  g_array_append_val (vertices, left);
  int cell_size = (int) MAX (1, sums->n_points * (loess->span * CELL));
  place_vertices (sums, 0, sums->n_points - 1, left.x, right.x, cell_size, vertices);
  g_array_append_val (vertices, right);
  for (guint i = 0; i < vertices->len; i++)
    if (!fit_vertex (loess, sums, n_neighbours, &g_array_index (vertices, Vertex, i)))
      return NULL;
  return g_steal_pointer (&vertices);
}

/* The cubic through a vertex and the next. */
static double
hermite (const Vertex *left, double x)
{
  const Vertex *right = left + 1;
  double width = right->x - left->x, t = (x - left->x) / width, s = 1 - t;
  return s * s * ((1 + 2 * t) * left->value + t * width * left->slope) +
         t * t * ((1 + 2 * s) * right->value - s * width * right->slope);
}

gboolean
loess_fit (const Loess *loess, const float *y, const float *weights, float *fitted)
{
  g_auto (Sums) sums = sum_levels (loess, y, weights);
  g_autoptr (GArray) vertices = fit_vertices (loess, &sums);
  g_autofree float *curve = g_new (float, loess->n_levels + 1);
  int level = 0;
  for (guint cell = 0; vertices && level < loess->n_levels; level++) {
    double x = CLAMP (loess->levels[level], sums.x[0], sums.x[sums.n - 1]);
    while (x > g_array_index (vertices, Vertex, cell + 1).x)
      cell++;
    curve[level] = (float) hermite (&g_array_index (vertices, Vertex, cell), x);
  }
  while (level <= loess->n_levels)
    curve[level++] = NAN;
  for (int i = 0; i < loess->n; i++)
    fitted[i] = curve[loess->level_of[i]];
  return vertices != NULL;
}
