#include "screen/combined/fraction-prior.h"

#include "stats/linear.h"

#define TYPICAL_KG 67.0
#define TYPICAL_WEEKS 13.0

/* How much the logarithm of weight, and the week, vary among mothers for whom they are not recorded. */
#define LOG_KG_SD 0.2
#define WEEKS_SD 3.0

/* A median of 10% and an SD of 0.45 on the log scale fit the male pregnancies of Raman 2019. The slopes are
 * loose guesses: the fraction is about inverse to weight, and rises slowly. */
static const double usual_terms[N_PRIOR_TERMS] = { -2.3, -1, 0.02 },
                    usual_errors[N_PRIOR_TERMS] = { 0.3, 0.4, 0.02 };
#define USUAL_SD 0.45
#define USUAL_SD_SAMPLES 20

/* Two placentas shed more than one, but not twice as much. */
#define TWIN_SCALE 1.3
#define TWIN_SD 0.15

/* The log-normal has no lower tail to speak of, yet about one sample in 200 has next to no placental DNA: any
 * fraction up to SCANT is then as likely as another. As many again follow no rule at all. */
#define SCANT 0.03
#define SCANT_CHANCE 0.005
#define LAWLESS_CHANCE 0.005

static void
covariates (const Clinical *clinical, double *row)
{
  row[PRIOR_LEVEL] = 1;
  row[PRIOR_WEIGHT] = isnan (clinical->weight_kg) ? 0 : log (clinical->weight_kg / TYPICAL_KG);
  row[PRIOR_WEEK] = isnan (clinical->gestational_weeks) ? 0 : clinical->gestational_weeks - TYPICAL_WEEKS;
}

static double
predict (const FractionPrior *prior, const Clinical *clinical)
{
  double row[N_PRIOR_TERMS], sum = 0;
  covariates (clinical, row);
  for (int k = 0; k < N_PRIOR_TERMS; k++)
    sum += prior->terms[k] * row[k];
  return sum;
}

FractionPrior
fraction_prior_fit (Past *const *samples, int n)
{
  int rows = n + N_PRIOR_TERMS;
  g_autofree double *x = g_new0 (double, rows *N_PRIOR_TERMS), *y = g_new (double, rows),
                    *weights = g_new (double, rows);
  for (int i = 0; i < n; i++) {
    covariates (samples[i]->clinical, x + i * N_PRIOR_TERMS);
    y[i] = past_known_fraction (samples[i]) > 0 ? log (past_known_fraction (samples[i])) : NAN;
    weights[i] = 1 / (USUAL_SD * USUAL_SD);
  }
  for (int k = 0; k < N_PRIOR_TERMS; k++) {
    x[(n + k) * N_PRIOR_TERMS + k] = 1;
    y[n + k] = usual_terms[k];
    weights[n + k] = 1 / (usual_errors[k] * usual_errors[k]);
  }
  FractionPrior prior;
  least_squares (x, y, weights, rows, N_PRIOR_TERMS, prior.terms, NULL);

  double squares = USUAL_SD_SAMPLES * USUAL_SD * USUAL_SD, count = USUAL_SD_SAMPLES;
  for (int i = 0; i < n; i++) {
    if (!isnan (y[i])) {
      squares += pow (y[i] - predict (&prior, samples[i]->clinical), 2);
      count++;
    }
  }
  prior.sd = sqrt (squares / count);
  return prior;
}

Belief
fraction_prior_for (const FractionPrior *prior, const Clinical *clinical, double scale)
{
  gboolean twins = clinical->fetuses > 1;
  double centre = predict (prior, clinical) + log (scale * (twins ? TWIN_SCALE : 1));
  double sd = hypot (prior->sd, twins ? TWIN_SD : 0);
  sd = hypot (sd, isnan (clinical->weight_kg) ? prior->terms[PRIOR_WEIGHT] * LOG_KG_SD : 0);
  sd = hypot (sd, isnan (clinical->gestational_weeks) ? prior->terms[PRIOR_WEEK] * WEEKS_SD : 0);

  Belief belief, scant, lawless;
  for (int i = 0; i < N_FRACTIONS; i++) {
    double fraction = belief_fractions ()[i]; /* a step of the grid is as wide as its fraction is large */
    belief.p[i] = normal_density (log (fraction) - centre, sd);
    scant.p[i] = fraction < SCANT ? fraction : 0;
    lawless.p[i] = fraction;
  }
  belief_normalise (&belief);
  belief_normalise (&scant);
  belief_normalise (&lawless);
  for (int i = 0; i < N_FRACTIONS; i++)
    belief.p[i] = (1 - SCANT_CHANCE - LAWLESS_CHANCE) * belief.p[i] + SCANT_CHANCE * scant.p[i] +
                  LAWLESS_CHANCE * lawless.p[i];
  return belief;
}

void
fraction_prior_describe (Record *record, FractionPrior *prior)
{
  record_fixed_doubles (record, "terms", prior->terms, N_PRIOR_TERMS);
  record_double (record, "sd", &prior->sd);
}
