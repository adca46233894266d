#include "screen/combined/gc-curve.h"

#include <math.h>

#include "stats/linear.h"

#define LOWEST_GC 0.28
#define GC_STEP 0.002
#define TYPICAL_GC 0.41

/* Classes at which the line bends: closest together where most of the genome lies. */
static const int knots[] = { 0, 22, 35, 46, 57, 70, 85, 103, 124, 150, N_GC_CLASSES - 1 };
#define N_KNOTS ((int) G_N_ELEMENTS (knots))

/* Weak priors, in reads: they carry the line across classes with no bins, and fix its height. */
#define STEP_PENALTY 10.0
#define HEIGHT_PENALTY 0.01

#define MAX_ROUNDS 20

int
gc_class (double gc)
{
  return CLAMP (lround (((isnan (gc) ? TYPICAL_GC : gc) - LOWEST_GC) / GC_STEP), 0, N_GC_CLASSES - 1);
}

/* Each class lies after the knot `left`, a share `along` of the way to the next. */
typedef struct {
  int left;
  double along;
} Place;

static void
evaluate (const GcTally *tally, const Place *places, const double *heights, GcCurve *curve)
{
  for (int g = 0; g < N_GC_CLASSES; g++)
    curve->factor[g] =
        exp (heights[places[g].left] * (1 - places[g].along) + heights[places[g].left + 1] * places[g].along);
  double observed[N_SCORED] = { 0 }, expected[N_SCORED] = { 0 }, all_observed = 0, all_expected = 0;
  for (int chrom = 0; chrom < N_SCORED; chrom++) {
    for (int g = 0; g < N_GC_CLASSES; g++) {
      observed[chrom] += tally->observed[chrom][g];
      expected[chrom] += tally->expected[chrom][g] * curve->factor[g];
    }
    all_observed += chrom < N_AUTOSOMES ? observed[chrom] : 0;
    all_expected += chrom < N_AUTOSOMES ? expected[chrom] : 0;
  }
  double scale = all_observed > 0 ? all_observed / all_expected : 1;
  for (int g = 0; g < N_GC_CLASSES; g++)
    curve->factor[g] *= scale;
  for (int chrom = 0; chrom < N_SCORED; chrom++)
    curve->level[chrom] = expected[chrom] > 0 ? observed[chrom] / expected[chrom] / scale : 0;
}

/* Adds one chromosome to Newton's equations for the heights, with its own level profiled out. */
static void
add_chromosome (const GcTally *tally, const Place *places, const GcCurve *curve, int chrom,
                double information[N_KNOTS][N_KNOTS], double *score)
{
  double at_knot[N_KNOTS] = { 0 }, total = 0;
  for (int g = 0; g < N_GC_CLASSES; g++) {
    double fitted = tally->expected[chrom][g] * curve->factor[g] * curve->level[chrom];
    double right = places[g].along, left = 1 - right;
    int k = places[g].left;
    score[k] += left * (tally->observed[chrom][g] - fitted);
    score[k + 1] += right * (tally->observed[chrom][g] - fitted);
    information[k][k] += left * left * fitted;
    information[k + 1][k] += left * right * fitted;
    information[k + 1][k + 1] += right * right * fitted;
    at_knot[k] += left * fitted;
    at_knot[k + 1] += right * fitted;
    total += fitted;
  }
  for (int i = 0; total > 0 && i < N_KNOTS; i++)
    for (int j = 0; j <= i; j++)
      information[i][j] -= at_knot[i] * at_knot[j] / total;
}

/* Returns the largest change. */
static double
improve (const GcTally *tally, const Place *places, const GcCurve *curve, double *heights)
{
  double information[N_KNOTS][N_KNOTS] = { 0 }, step[N_KNOTS] = { 0 }, largest = 0;
  for (int chrom = 0; chrom < N_SCORED; chrom++)
    add_chromosome (tally, places, curve, chrom, information, step);
  for (int k = 0; k < N_KNOTS; k++) {
    information[k][k] += HEIGHT_PENALTY + STEP_PENALTY * ((k > 0) + (k < N_KNOTS - 1));
    step[k] -= HEIGHT_PENALTY * heights[k];
    if (k > 0) {
      information[k][k - 1] -= STEP_PENALTY;
      step[k] -= STEP_PENALTY * (heights[k] - heights[k - 1]);
      step[k - 1] += STEP_PENALTY * (heights[k] - heights[k - 1]);
    }
  }
  if (!spd_solve (information[0], step, N_KNOTS))
    return 0;
  for (int k = 0; k < N_KNOTS; k++) {
    heights[k] += CLAMP (step[k], -1, 1);
    largest = fmax (largest, fabs (step[k]));
  }
  return largest;
}

void
gc_curve_fit (const GcTally *tally, GcCurve *curve)
{
  Place places[N_GC_CLASSES];
  for (int g = 0, k = 0; g < N_GC_CLASSES; g++) {
    k += g > knots[k + 1];
    places[g] = (Place){ k, (double) (g - knots[k]) / (knots[k + 1] - knots[k]) };
  }
  double heights[N_KNOTS] = { 0 }, change = INFINITY;
  evaluate (tally, places, heights, curve);
  for (int round = 0; round < MAX_ROUNDS && change > 1e-3; round++) {
    change = improve (tally, places, curve, heights);
    evaluate (tally, places, heights, curve);
  }
}
