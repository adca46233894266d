/* A male fetus at fraction f lowers X by f/2, so the line of X on Y says how much Y is 100%. On that scale,
 * female fetuses are a tight cluster at the bottom, with almost nothing in the few percent above. */
#include "methods/raman/ffy.h"

#include <math.h>

#include "stats/line.h"
#include "stats/summary.h"

#define MATHLIB_STANDALONE
#include <Rmath.h>

#define MIN_PER_SEX 3
#define MIN_FOR_MAD 8
#define MIN_SLOPE_Z 4
#define OFF_LINE_SD 5
#define FEMALE_SD 4
#define MALE_SD 6
#define CHANCE_CLUSTER 0.01

/* A man has half a woman's X. With more, his plasma is mixed with a woman's, and is no 100%. */
#define MOST_ADULT_X 0.57

/* In fetal fraction. */
#define CLUSTER_WIDTH 0.02
#define EMPTY_BAND 0.03
#define MIN_FEMALE_SD 0.0005
#define MIN_MALE 0.01
#define MIN_TYPICAL_MALE 0.03
#define MIN_MALE_SPREAD 0.015

typedef struct {
  double level, sd;
} Cluster;

static int
count_between (const double *values, int n, double low, double high)
{
  int count = 0;
  for (int i = 0; i < n; i++)
    count += values[i] >= low && values[i] <= high;
  return count;
}

/* `span` is the rise in Y from 0% to 100%. NANs if the lowest samples are no cluster. */
static Cluster
find_females (const double *y, int n, double span)
{
  g_autofree double *lowest = g_new (double, n);
  double top = stats_quantile (y, n, 0.02) + CLUSTER_WIDTH * span;
  for (int i = 0; i < n; i++)
    lowest[i] = y[i] <= top ? y[i] : NAN;
  double sd = stats_count (lowest, n) < MIN_FOR_MAD ? stats_sd (lowest, n) : stats_mad (lowest, n);
  Cluster cluster = { stats_median (lowest, n), fmax (sd, MIN_FEMALE_SD * span) };

  /* Were these the tail of the males, the band above would be at least as densely filled. Where it is empty,
   * it reaches to the next sample. */
  double width = 5 * cluster.sd, edge = cluster.level + width / 2, band = EMPTY_BAND * span, next = NAN;
  int inside = count_between (y, n, edge - width, edge), above = count_between (y, n, edge, edge + band);
  for (int i = 0; i < n; i++)
    next = y[i] > edge ? fmin (next, y[i]) : next;
  band = fmax (band, next - edge);
  if (inside < MIN_PER_SEX ||
      pbinom (inside - 2, inside - 1 + above, width / (width + band), FALSE, FALSE) > CHANCE_CLUSTER)
    return (Cluster){ NAN, NAN };
  return cluster;
}

static double
span_from_x (const Line *line, double background)
{
  if (!(line->slope < -MIN_SLOPE_Z * line->slope_sd))
    return NAN;
  return (line->intercept + line->slope * background) / (-2 * line->slope);
}

/* Among females alone, X can follow the background of Y through a shared bias, but only a little way. */
static gboolean
has_males (const double *y, int n, Cluster females, double span)
{
  if (isnan (females.level))
    return stats_mad (y, n) > MIN_MALE_SPREAD * span;
  return count_between (y, n, females.level + MIN_TYPICAL_MALE * span, INFINITY) >= MIN_PER_SEX;
}

static FfySex
sex_of (double y, Cluster females, double span)
{
  if (isnan (females.level))
    return y > MIN_TYPICAL_MALE * span ? FFY_MALE : FFY_UNSURE;
  if (y - females.level > MAX (MALE_SD * females.sd, MIN_MALE * span))
    return FFY_MALE;
  return y - females.level < FEMALE_SD * females.sd ? FFY_FEMALE : FFY_UNSURE;
}

FfySource
ffy_scale_fit (const double *y, const double *x, const gboolean *adult, int n, FfyScale *scale, FfySex *sex)
{
  g_autofree double *fetal = g_new (double, n);
  g_autofree double *adults = g_new (double, n);
  double usual_x = stats_quantile (x, n, 0.9);
  for (int i = 0; i < n; i++) {
    gboolean is_adult = adult && adult[i];
    fetal[i] = is_adult ? NAN : y[i];
    adults[i] = is_adult && x[i] < MOST_ADULT_X * usual_x ? y[i] : NAN;
    sex[i] = FFY_UNSURE;
  }
  *scale = (FfyScale){ NAN, NAN };
  if (!(stats_sum (fetal, n) > 0))
    return FFY_NO_Y;

  /* An adult with no more Y than the pregnancies have is mislabelled, and no anchor. */
  Line line = line_fit_robust (fetal, x, n);
  double anchor = stats_median (adults, n);
  gboolean anchored = anchor > 2 * stats_quantile (fetal, n, 0.9);
  double span = anchored ? anchor : span_from_x (&line, 0);
  if (!(span > 0))
    return FFY_NOT_SEPARATED;
  Cluster females = find_females (fetal, n, span);
  if (!has_males (fetal, n, females, span) && !(anchored && !isnan (females.level)))
    return FFY_NOT_SEPARATED;

  double background = isnan (females.level) ? 0 : females.level;
  *scale = (FfyScale){ background, anchored ? anchor : background + span_from_x (&line, background) };
  for (int i = 0; i < n; i++) {
    gboolean off_line = fabs (x[i] - line.intercept - line.slope * y[i]) > OFF_LINE_SD * line.scale;
    if (!isnan (fetal[i]) && !off_line)
      sex[i] = sex_of (y[i], females, scale->male - background);
  }
  if (isnan (females.level))
    return FFY_MALES_ONLY;
  return anchored ? FFY_FROM_ADULTS : FFY_FROM_X;
}

double
ffy_prior (const FfyScale *scale, double y)
{
  return (y - scale->female) / (scale->male - scale->female);
}

void
ffy_scale_describe (Record *record, FfyScale *scale)
{
  record_double (record, "female", &scale->female);
  record_double (record, "male", &scale->male);
}
