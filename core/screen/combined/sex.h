/* Weighs each karyotype of the sex chromosomes, and each pair of twins, by FFY and FFX, at every fetal
 * fraction and allowing for the mother's own X. */
#pragma once

#include "screen/analysis.h"
#include "screen/combined/belief.h"
#include "screen/combined/sex-dosage.h"

typedef struct {
  double chance[N_SEX_CALLS]; /* after the evidence */
  double maternal_x;          /* the chance that the mother's X is not two copies */
  double with_y;              /* the chance that a fetus has a Y */
  double log10_lr;            /* of an aneuploidy; NAN for twins, or without FFX */
  Belief likelihood;          /* of FFY and FFX at each fetal fraction, whatever the karyotype */
} SexEvidence;

/* `belief` is what is known of the fetal fraction without X and Y. `fraction` holds FFY, FFX (which may be
 * NAN) and FFX's error. */
SexEvidence sex_evidence (const SexDosage *model, const Signals *signals, const FetalFraction *fraction,
                          const Belief *belief, int fetuses);

/* Sets the call, its reason and probability, and `maternal_x`, in `sex`, and the call and evidence in `risk`.
 * Both must start as no-calls.  */
void sex_call (const SexEvidence *evidence, Sex *sex, Risk *risk);

/* Makes a call that was made grey, and takes away the name of an aneuploidy. A plain sex stays. */
void sex_doubt (Sex *sex, Risk *risk, Reason reason);
