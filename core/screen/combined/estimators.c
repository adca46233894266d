#include "screen/combined/estimators.h"

#include <cblas.h>

#include "stats/summary.h"

#define MIN_SIZE_MALES 10

/* A slope counts when it is this many times its error. */
#define CLEAR_SLOPE 4.0

/* The share of samples whose estimates are far out, and how much further. */
#define STRAY 0.01
#define STRAY_WIDTH 3.0

static double
effective_depth (const Signals *signals)
{
  return signals->reads / signals->dispersion;
}

static const Preface *
linear_model (const Estimators *model)
{
  return model->linear ? model->linear : model->preface;
}

/* Each feature has a counting variance of 1 at FEATURE_READS. */
static double
counting_variance (const Preface *linear)
{
  return cblas_dsdot (linear->p, linear->weights, 1, linear->weights, 1);
}

static PrefaceFit *
fit_preface (Estimators *model, int n_features, Past *const *samples, const double *known, int n, int seed,
             const Job *job, GError **error)
{
  g_autofree float *features = g_new (float, (gsize) n *n_features);
  g_autofree gint64 *group = g_new (gint64, n);
  for (int i = 0; i < n; i++) {
    memcpy (features + (gsize) i * n_features, samples[i]->signals.features, n_features * sizeof (float));
    g_clear_pointer (&samples[i]->signals.features, g_free);
    group[i] = samples[i]->pregnancy;
  }
  PrefaceFit *fit = preface_fit (&(PrefaceData){ features, n, n_features, known, group, seed }, job, error);
  if (!fit || !fit->model)
    return fit;
  model->preface = g_steal_pointer (&fit->model);
  model->linear = g_steal_pointer (&fit->linear);
  model->preface_line = line_fit (known, fit->checks[fit->best_linear].predicted, NULL, n);
  model->preface_counting = counting_variance (linear_model (model));
  for (int i = 0; i < n; i++) {
    samples[i]->preface = fit->checks[fit->chosen].predicted[i];
    samples[i]->linear = fit->checks[fit->best_linear].predicted[i];
  }
  return fit;
}

static void
fit_size (Estimators *model, Past *const *samples, const double *known, int n)
{
  g_autofree double *shares = g_new (double, n);
  for (int i = 0; i < n; i++)
    shares[i] = isnan (known[i]) ? NAN : samples[i]->signals.short_share;
  int males = stats_count (shares, n);
  Line line = line_fit (known, shares, NULL, n);
  if (males < MIN_SIZE_MALES || !(line.slope > CLEAR_SLOPE * line.slope_sd))
    return;
  model->size_line = line;
  model->size_line.scale *= sqrt (1 + 4.0 / males); /* the line and its spread are estimates too */

  double mean = stats_mean (known, n), leverage = pow (line.slope_sd / line.scale, 2);
  for (int i = 0; i < n; i++) {
    double size = estimators_size (model, &samples[i]->signals);
    double own = 1.0 / males + leverage * (known[i] - mean) * (known[i] - mean);
    samples[i]->size = isnan (known[i]) ? size : known[i] + (size - known[i]) / (1 - own);
  }
}

static double
preface_residual (const Estimators *model, double linear, double fraction)
{
  return linear - model->preface_line.intercept - model->preface_line.slope * fraction;
}

PrefaceFit *
estimators_fit (Estimators *model, int n_features, Past *const *samples, int n, int seed, const Job *job,
                GError **error)
{
  *model = (Estimators){ .preface_line = { NAN, NAN, NAN, NAN }, .size_line = { NAN, NAN, NAN, NAN } };
  g_autofree double *known = g_new (double, n), *a = g_new (double, n), *b = g_new (double, n);
  for (int i = 0; i < n; i++) {
    known[i] = past_known_fraction (samples[i]);
    a[i] = isnan (known[i]) ? NAN : effective_depth (&samples[i]->signals);
  }
  model->depth = stats_median (a, n);
  fit_size (model, samples, known, n);
  PrefaceFit *fit = fit_preface (model, n_features, samples, known, n, seed, job, error);
  for (int i = 0; i < n; i++) {
    a[i] = preface_residual (model, samples[i]->linear, known[i]);
    b[i] = samples[i]->size - known[i];
  }
  model->correlation = fmin (fmax (stats_correlation (a, b, n), 0), 0.9);
  return fit;
}

void
estimators_describe (Record *record, Estimators *model)
{
  record_pointer (record, "preface", &model->preface, preface_describe);
  record_pointer (record, "linear", &model->linear, preface_describe);
  record_struct (record, "preface_line", &model->preface_line, line_describe);
  record_double (record, "preface_counting", &model->preface_counting);
  record_double (record, "depth", &model->depth);
  record_struct (record, "size_line", &model->size_line, line_describe);
  record_double (record, "correlation", &model->correlation);
}

double
estimators_preface (const Estimators *model, const Signals *signals)
{
  return model->preface ? preface_apply (model->preface, signals->features) : NAN;
}

double
estimators_linear (const Estimators *model, const Signals *signals)
{
  return model->preface ? preface_apply (linear_model (model), signals->features) : NAN;
}

double
estimators_size (const Estimators *model, const Signals *signals)
{
  return (signals->short_share - model->size_line.intercept) / model->size_line.slope;
}

/* PREFACE's error at this sample's depth: the males' own, with its counting part exchanged. */
static double
preface_sd (const Estimators *model, const Signals *signals)
{
  double observed = pow (model->preface_line.scale, 2), counting = model->preface_counting * FEATURE_READS;
  return sqrt (fmax (observed - counting / model->depth, observed / 4) +
               counting / effective_depth (signals));
}

static double
size_sd (const Estimators *model)
{
  return model->size_line.scale / model->size_line.slope;
}

double
estimators_excess (const Estimators *model, const Signals *signals, double fraction)
{
  return fmax (preface_residual (model, estimators_linear (model, signals), fraction) /
                   preface_sd (model, signals),
               (estimators_size (model, signals) - fraction) / size_sd (model));
}

Belief
estimators_likelihood (const Estimators *model, const Signals *signals, double linear, double size,
                       double widening)
{
  double by_profile = widening * preface_sd (model, signals);
  double by_size = widening * size_sd (model);
  double shared = isnan (linear) ? 0 : model->correlation;
  Belief likelihood;
  for (int i = 0; i < N_FRACTIONS; i++) {
    double fraction = belief_fractions ()[i];
    double z = isnan (linear) ? 0 : preface_residual (model, linear, fraction) / by_profile;
    double size_z =
        isnan (size) ? 0 : ((size - fraction) / by_size - shared * z) / sqrt (1 - shared * shared);
    likelihood.p[i] =
        error_density (z, 1, STRAY, STRAY_WIDTH) * error_density (size_z, 1, STRAY, STRAY_WIDTH) + 1e-12;
  }
  return likelihood;
}
