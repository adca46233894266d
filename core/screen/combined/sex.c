#include "screen/combined/sex.h"

#include "screen/names.h"

/* FFY and FFX in units of the fetal fraction, and the chance of such a placenta. */
typedef struct {
  SexCall call;
  double y, x, chance;
} Karyotype;

/* Monosomy X is often mosaic, beside a female or a male line. The last rows are a girl with a male's DNA
 * beside her own, from a vanished twin or another sample.  */
static const Karyotype singletons[] = {
  { SEX_XX, 0, 0, 0.4975 },          { SEX_XY, 1, 1, 0.4975 },
  { SEX_X, 0, 1, 0.0015 },           { SEX_X, 0, 0.65, 0.0004 },
  { SEX_X, 0, 0.4, 0.0003 },         { SEX_X, 0.5, 1, 0.0001 },
  { SEX_XXX, 0, -1, 0.0008 },        { SEX_XXX, 0, -0.5, 0.0001 },
  { SEX_XXY, 1, 0, 0.0009 },         { SEX_XYY, 2, 1, 0.0008 },
  { SEX_NO_CALL, 0.2, 0.2, 0.0007 }, { SEX_NO_CALL, 0.33, 0.33, 0.0007 },
  { SEX_NO_CALL, 0.5, 0.5, 0.0006 }, { 0 },
};

/* A third of pairs are of each kind, and a pair's placentas seldom shed alike. */
static const Karyotype twins[] = {
  { SEX_XX_XX, 0, 0, 1 / 3.0 },      { SEX_XY_XY, 1, 1, 1 / 3.0 },
  { SEX_XX_XY, 0.3, 0.3, 0.05 / 3 }, { SEX_XX_XY, 0.4, 0.4, 0.2 / 3 },
  { SEX_XX_XY, 0.5, 0.5, 0.5 / 3 },  { SEX_XX_XY, 0.6, 0.6, 0.2 / 3 },
  { SEX_XX_XY, 0.7, 0.7, 0.05 / 3 }, { 0 },
};

/* The chance that enough of a mother's cells lack an X, or have a third, to show; and the mean share of
 * cells that do. */
#define MATERNAL_LOSS_CHANCE 0.001
#define MATERNAL_GAIN_CHANCE 0.0005
#define MATERNAL_LOSS_MEAN 0.2
#define MATERNAL_GAIN_MEAN 0.6

/* The chance of Y reads from no fetus (a vanished twin, contamination), and their mean FFY. */
#define STRAY_Y_CHANCE 0.001
#define STRAY_Y_MEAN 0.01

/* The chance that a library mismaps reads to Y unlike the controls, and by what share of their background. */
#define ODD_Y_CHANCE 0.01
#define ODD_BACKGROUND 0.4

/* The chance that X is off for no known reason, and by about what FFX. */
#define ODD_X_CHANCE 0.01
#define ODD_X_SD 0.015

#define SURE_OF_SEX 0.99
#define SURE_OF_TWINS 0.7

/* An exponential tail on the positive side, blurred at 0 by the measurement's error. */
static double
tail_density (double error, double sd, double mean)
{
  return normal_below (error / sd) * exp (-fmax (error, 0) / mean) / mean;
}

typedef struct {
  double plain, maternal;
} Fit;

static Fit
fit_of (const SexDosage *model, const Signals *signals, const FetalFraction *seen, const Karyotype *karyotype,
        double fraction)
{
  double y_sd = sex_dosage_ffy_sd (model, signals, karyotype->y * fraction);
  double y_error = seen->ffy - karyotype->y * fraction;
  double background = model->scale.female / (model->scale.male - model->scale.female);
  double by_y =
      error_density (y_error, y_sd, ODD_Y_CHANCE, hypot (2.5, ODD_BACKGROUND * background / y_sd)) + 1e-30;
  if (karyotype->y == 0)
    by_y += STRAY_Y_CHANCE * tail_density (y_error, y_sd, STRAY_Y_MEAN);
  if (isnan (seen->ffx))
    return (Fit){ by_y, 0 };

  double x_error = seen->ffx - karyotype->x * fraction - (karyotype->y == 0 ? model->female_ffx : 0);
  double x_sd = hypot (seen->ffx_sd, 0.02 * karyotype->x * fraction);
  double maternal = MATERNAL_LOSS_CHANCE * tail_density (x_error, x_sd, MATERNAL_LOSS_MEAN) +
                    MATERNAL_GAIN_CHANCE * tail_density (-x_error, x_sd, MATERNAL_GAIN_MEAN);
  double by_x = error_density (x_error, x_sd, ODD_X_CHANCE, hypot (2, ODD_X_SD / x_sd));
  return (Fit){ by_y * by_x, by_y * maternal };
}

SexEvidence
sex_evidence (const SexDosage *model, const Signals *signals, const FetalFraction *fraction,
              const Belief *belief, int fetuses)
{
  SexEvidence evidence = { 0 };
  double total = 0, aneuploid = 0, euploid = 0, aneuploid_before = 0;
  for (const Karyotype *karyotype = fetuses > 1 ? twins : singletons; karyotype->chance > 0; karyotype++) {
    gboolean is_aneuploid = sex_is_aneuploid (karyotype->call);
    if (is_aneuploid && isnan (fraction->ffx))
      continue;
    double weight = 0;
    for (int i = 0; i < N_FRACTIONS; i++) {
      Fit fit = fit_of (model, signals, fraction, karyotype, belief_fractions ()[i]);
      /* In doubt over whose Y it is, the fetal fraction stays the lower one. */
      if (karyotype->call != SEX_NO_CALL)
        evidence.likelihood.p[i] += karyotype->chance * (fit.plain + fit.maternal);
      evidence.maternal_x += karyotype->chance * belief->p[i] * fit.maternal;
      weight += karyotype->chance * belief->p[i] * (fit.plain + fit.maternal);
    }
    total += weight;
    evidence.chance[karyotype->call] += weight;
    evidence.with_y += karyotype->y > 0 ? weight : 0;
    *(is_aneuploid ? &aneuploid : &euploid) += weight;
    aneuploid_before += is_aneuploid ? karyotype->chance : 0;
  }
  for (int call = 0; call < N_SEX_CALLS; call++)
    evidence.chance[call] /= total;
  evidence.maternal_x /= total;
  evidence.with_y /= total;
  evidence.log10_lr =
      aneuploid_before > 0 ? log10 (aneuploid / euploid * (1 - aneuploid_before) / aneuploid_before) : NAN;
  return evidence;
}

static void
call_aneuploidy (const SexEvidence *evidence, const Sex *sex, Risk *risk)
{
  risk->log10_lr = sex->maternal_x ? NAN : evidence->log10_lr;
  if (isnan (risk->log10_lr)) {
    risk->reason = sex->maternal_x ? REASON_MATERNAL : REASON_NOT_ASSESSABLE;
  } else if (sex_is_aneuploid (sex->call)) {
    risk->call = CALL_HIGH_RISK;
  } else if (sex->call != SEX_NO_CALL && risk->log10_lr < 0) {
    risk->call = CALL_LOW_RISK;
  } else {
    risk->call = CALL_GREY_ZONE;
    risk->reason = REASON_WEAK_EVIDENCE;
  }
}

void
sex_call (const SexEvidence *evidence, Sex *sex, Risk *risk)
{
  if (evidence->chance[SEX_NO_CALL] > 0.5) {
    sex->reason = risk->reason = REASON_OTHER_DNA;
    return;
  }
  SexCall best = SEX_XX;
  for (SexCall call = SEX_XX; call < N_SEX_CALLS; call++)
    best = evidence->chance[call] > evidence->chance[best] ? call : best;
  double chance = evidence->chance[best];
  sex->maternal_x = evidence->maternal_x > 0.5;

  /* A sex needs only Y to be sure. Its aneuploidies have a call of their own, which may be grey. */
  gboolean sure_of_y = fmax (evidence->with_y, 1 - evidence->with_y) > SURE_OF_SEX;
  gboolean called = sex_is_aneuploid (best) ? chance > 0.5 && !sex->maternal_x
                    : best >= SEX_XX_XX     ? sure_of_y && chance > SURE_OF_TWINS
                                            : sure_of_y && chance > 0.5;
  sex->call = called ? best : SEX_NO_CALL;
  sex->probability = called ? chance : NAN;
  sex->reason = called ? REASON_NONE : sex->maternal_x ? REASON_MATERNAL : REASON_WEAK_EVIDENCE;
  call_aneuploidy (evidence, sex, risk);
}

void
sex_doubt (Sex *sex, Risk *risk, Reason reason)
{
  if (risk->call == CALL_NO_CALL)
    return;
  risk->call = CALL_GREY_ZONE;
  risk->reason = reason;
  if (sex_is_aneuploid (sex->call)) {
    sex->call = SEX_NO_CALL;
    sex->reason = reason;
    sex->probability = NAN;
  }
}
