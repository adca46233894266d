/* Sums up the trials for one variant on one chromosome. */
#include <math.h>

#include "screen/validation/trial.h"
#include "stats/probit.h"
#include "stats/summary.h"

#define DETECTED 0.95
#define Z_95 1.959964
#define MIN_SERIES 16

/* Of the probit's slope on log dosage, which is about 4 for a Z-score with a threshold of 4. */
#define SLOPE_PRIOR_SD 6.0

typedef struct {
  const Trial *trials;
  int n, common, variant;
} Selection;

/* The reading of trial `i` if that is of this kind and depth, or else NULL. */
static const Reading *
reading_at (const Selection *selection, int i, TrialKind kind, int depth)
{
  const Trial *trial = &selection->trials[i];
  if (trial->kind != kind || trial->depth != depth || !trial_tests (trial, selection->common))
    return NULL;
  return &trial->readings[selection->common][selection->variant];
}

/* A probit curve on log dosage, as in CLSI EP17. A limit outside the dosages tried would be a guess. */
static DetectionLimit
detection_limit (const Selection *selection, int depth)
{
  g_autofree double *log_dosage = g_new (double, selection->n);
  g_autofree gboolean *found = g_new (gboolean, selection->n);
  int n = 0, n_found = 0;
  for (int i = 0; i < selection->n; i++) {
    const Reading *reading = reading_at (selection, i, TRIAL_SERIES, depth);
    if (!reading)
      continue;
    log_dosage[n] = log (selection->trials[i].dosage);
    n_found += found[n++] = reading->call == CALL_HIGH_RISK;
  }
  DetectionLimit limit = { NAN, NAN, NAN, NAN, NAN };
  if (n < MIN_SERIES)
    return limit;
  Dose dose = probit_dose (log_dosage, found, n, SLOPE_PRIOR_SD, DETECTED);
  double lowest = stats_quantile (log_dosage, n, 0), highest = stats_quantile (log_dosage, n, 1);
  if (n_found == 0 || dose.x > highest)
    limit.over = exp (highest);
  else if (n_found == n || dose.x < lowest)
    limit.under = exp (lowest);
  else if (!isnan (dose.x))
    limit = (DetectionLimit){ exp (dose.x), exp (dose.x - Z_95 * dose.sd),
                              MIN (1, exp (dose.x + Z_95 * dose.sd)), NAN, NAN };
  return limit;
}

static DepthPerformance
performance_at (const Selection *selection, int depth)
{
  DepthPerformance at = { .limit = detection_limit (selection, depth) };
  g_autofree double *z = g_new (double, selection->n);
  for (int i = 0; i < selection->n; i++) {
    const Reading *control = reading_at (selection, i, TRIAL_CONTROL, depth);
    const Reading *spiked = reading_at (selection, i, TRIAL_SERIES, depth);
    z[i] = control ? control->z : NAN;
    if (control)
      at.controls.calls[control->call]++;
    if (spiked)
      at.series[selection->trials[i].step].calls[spiked->call]++;
  }
  at.spread = stats_sd (z, selection->n);
  return at;
}

/* The scale comes from the spike-ins and not from the method's own account of itself, so that a correction
 * that shrinks the signal along with the noise gains nothing. */
static double
effective_cv (const Selection *selection)
{
  g_autofree double *levels = g_new (double, selection->n);
  g_autofree double *responses = g_new (double, selection->n);
  for (int i = 0; i < selection->n; i++) {
    const Reading *control = reading_at (selection, i, TRIAL_CONTROL, 0);
    const Reading *spiked = reading_at (selection, i, TRIAL_SPIKE_IN, 0);
    levels[i] = control ? control->level : NAN;
    responses[i] = spiked ? spiked->level / (selection->trials[i].dosage / 2) : NAN;
  }
  double response = stats_median (responses, selection->n);
  return response > 0 ? stats_sd (levels, selection->n) / response : NAN;
}

/* A method that the data do not allow, such as Xu's without both sexes, has not failed on any sample. */
static gboolean
is_available (const Trial *trials, int n, int common, int variant)
{
  for (int i = 0; i < n; i++)
    if (trials[i].readings[common][variant].call != CALL_NO_CALL)
      return TRUE;
  return variant == METHOD_COMBINED;
}

Performance
performance_of (const Trial *trials, int n, int common, int variant)
{
  if (!is_available (trials, n, common, variant))
    n = 0;
  Selection selection = { trials, n, common, variant };
  Performance performance = { .cv = effective_cv (&selection) };
  for (int depth = 0; depth < N_DEPTHS; depth++) {
    Selection tried = { trials, depth == 0 || variant < N_METHODS ? n : 0, common, variant };
    performance.at[depth] = performance_at (&tried, depth);
  }
  for (int i = 0; i < n; i++) {
    const Reading *spiked = reading_at (&selection, i, TRIAL_SPIKE_IN, 0);
    const Reading *known = reading_at (&selection, i, TRIAL_KNOWN, 0);
    if (spiked)
      performance.spike_ins.calls[spiked->call]++;
    if (known)
      (trial_is_affected (&trials[i], common) ? &performance.affected : &performance.unaffected)
          ->calls[known->call]++;
  }
  return performance;
}
