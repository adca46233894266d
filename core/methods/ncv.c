/* The candidates are split in two halves, and each set is a subset of one joined to a subset of the other.
 * Its covariances follow from the halves' in a few operations and give a lower bound on its CV, so that only
 * the few sets which might beat the best so far are worked out control by control. */
#include "methods/ncv.h"

#include <math.h>

#define MAX_HALF ((MAX_DENOMINATORS + 1) / 2)

/* The sum of some chromosomes, over the controls. */
typedef struct {
  double mean, variance;
  double covariance; /* with the target, over the target's mean */
  double reach;      /* the largest distance of a control from the mean */
  int size, chroms;
} Subset;

typedef struct {
  int n_chroms;
  Subset subsets[1 << MAX_HALF];
  double *deviations; /* subsets × controls: the distance from the mean */
} Half;

typedef struct {
  int n;
  double *target; /* over its mean, less 1 */
  double target_variance;
  Half low, high;
  double between[MAX_HALF][MAX_HALF]; /* covariances of high with low chromosomes */
} Search;

static double
covariance (const double *a, const double *b, int n)
{
  double sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum / (n - 1);
}

static double
centre (const ChromReads *controls, int n, int chrom, double *deviations)
{
  double mean = 0;
  for (int i = 0; i < n; i++)
    mean += controls[i].of[chrom] / n;
  for (int i = 0; i < n; i++)
    deviations[i] = controls[i].of[chrom] - mean;
  return mean;
}

static double *
deviations_of (const Search *search, const Half *half, int subset)
{
  return half->deviations + (gsize) subset * search->n;
}

static void
fill_half (Search *search, Half *half, const ChromReads *controls, const int *chroms, int n_chroms)
{
  int n = search->n;
  half->n_chroms = n_chroms;
  half->deviations = g_new0 (double, (gsize) n << n_chroms);
  for (int s = 1; s < 1 << n_chroms; s++) {
    int rest = s & (s - 1), first = s - rest;
    double *deviations = deviations_of (search, half, s);
    Subset subset = { .size = 1 };
    if (rest == 0) {
      int chrom = chroms[g_bit_nth_lsf (s, -1)];
      subset.chroms = 1 << chrom;
      subset.mean = centre (controls, n, chrom, deviations);
    } else {
      const double *a = deviations_of (search, half, first), *b = deviations_of (search, half, rest);
      for (int i = 0; i < n; i++)
        deviations[i] = a[i] + b[i];
      subset.size += half->subsets[rest].size;
      subset.chroms = half->subsets[first].chroms | half->subsets[rest].chroms;
      subset.mean = half->subsets[first].mean + half->subsets[rest].mean;
    }
    double reach = 0;
    for (int i = 0; i < n; i++)
      reach = MAX (reach, fabs (deviations[i]));
    subset.reach = reach;
    subset.variance = covariance (deviations, deviations, n);
    subset.covariance = covariance (deviations, search->target, n);
    half->subsets[s] = subset;
  }
}

static double
exact_cv_squared (const Search *search, int high, int low)
{
  const double *a = deviations_of (search, &search->high, high),
               *b = deviations_of (search, &search->low, low);
  double mean = search->high.subsets[high].mean + search->low.subsets[low].mean, sum = 0, squares = 0;
  int n = search->n;
  for (int i = 0; i < n; i++) {
    double excess = (1 + search->target[i]) * mean / (mean + a[i] + b[i]) - 1;
    sum += excess;
    squares += excess * excess;
  }
  return (squares - sum * sum / n) / (n - 1) / ((1 + sum / n) * (1 + sum / n));
}

/* Twice the covariance of one high subset with every low one. */
static void
fill_cross_terms (const Search *search, int high, double *cross)
{
  cross[0] = 0;
  for (int j = 0; j < search->low.n_chroms; j++) {
    double term = 0;
    for (int k = 0; k < search->high.n_chroms; k++)
      if (high >> k & 1)
        term += 2 * search->between[k][j];
    for (int s = 0; s < 1 << j; s++)
      cross[(1 << j) + s] = cross[s] + term;
  }
}

/* With a and d the relative deviations of target and denominator, the ratio is 1 + (a − d) / (1 + d). If no
 * |d| exceeds δ, its CV is at least SD(a − d) × (1 − 2δ). Both sides are multiplied out, to avoid dividing.
 */
static int
find_best (const Search *search, int most)
{
  double best = 1, cross[1 << MAX_HALF], target_variance = search->target_variance;
  int chosen = 0, n_low = 1 << search->low.n_chroms;
  for (int h = 0; h < 1 << search->high.n_chroms; h++) {
    Subset high = search->high.subsets[h];
    if (high.size > most)
      continue;
    fill_cross_terms (search, h, cross);
    for (int l = h == 0; l < n_low; l++) {
      const Subset *low = &search->low.subsets[l];
      double mean = high.mean + low->mean, square = mean * mean;
      double linear = target_variance * square - 2 * mean * (high.covariance + low->covariance) +
                      high.variance + low->variance + cross[l];
      double slack = mean - 2 * (high.reach + low->reach);
      if ((linear * slack * slack >= best * square * square && slack >= 0) || high.size + low->size > most)
        continue;
      double exact = exact_cv_squared (search, h, l);
      if (exact < best) {
        best = exact;
        chosen = high.chroms | low->chroms;
      }
    }
  }
  return chosen;
}

int
ncv_best_denominators (const ChromReads *controls, int n, int chrom, int most)
{
  if (n < 3)
    return 0;
  g_autofree double *target = g_new (double, n);
  double mean = centre (controls, n, chrom, target);
  if (!(mean > 0))
    return 0;
  for (int i = 0; i < n; i++)
    target[i] /= mean;

  int candidates[MAX_DENOMINATORS], n_candidates = 0;
  for (int c = 0; c < N_AUTOSOMES; c++)
    if (c != chrom && chrom_common_index (c) < 0)
      candidates[n_candidates++] = c;

  g_autofree Search *search = g_new0 (Search, 1);
  search->n = n;
  search->target = target;
  search->target_variance = covariance (target, target, n);
  int n_low = n_candidates / 2;
  fill_half (search, &search->low, controls, candidates, n_low);
  fill_half (search, &search->high, controls, candidates + n_low, n_candidates - n_low);
  for (int k = 0; k < search->high.n_chroms; k++)
    for (int j = 0; j < n_low; j++)
      search->between[k][j] = covariance (deviations_of (search, &search->high, 1 << k),
                                          deviations_of (search, &search->low, 1 << j), n);
  int chosen = find_best (search, most);
  g_free (search->low.deviations);
  g_free (search->high.deviations);
  return chosen;
}

double
ncv_denominator (const ChromReads *reads, int denominators)
{
  double sum = 0;
  for (int c = 0; c < N_AUTOSOMES; c++)
    if (denominators >> c & 1)
      sum += reads->of[c];
  return sum;
}

double
ncv_ratio (const ChromReads *reads, int chrom, int denominators)
{
  double denominator = ncv_denominator (reads, denominators);
  return denominator > 0 ? reads->of[chrom] / denominator : NAN;
}

double
ncv_mean_ratio (const ChromReads *controls, int n, int chrom, int denominators)
{
  double sum = 0;
  for (int i = 0; i < n; i++)
    sum += ncv_ratio (&controls[i], chrom, denominators);
  return n > 0 ? sum / n : NAN;
}

char *
ncv_denominators_text (int denominators)
{
  GString *text = g_string_new (NULL);
  for (int c = 0; c < N_AUTOSOMES; c++)
    if (denominators >> c & 1)
      g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "", chrom_name (c));
  return g_string_free (text, text->len == 0);
}
