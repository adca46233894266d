/* Compares a dosage with what a full or mosaic change would give at this sample's fetal fraction. */
#pragma once

#include "screen/combined/belief.h"

/* The dosages to expect if the placenta is affected. */
typedef struct {
  Belief
      any; /* mosaics included, and scaled by how much better this hypothesis explains the fetal fraction */
  Belief full; /* every cell affected; of twins, those of the one who contributes less */
} Expected;

/* `fraction` is the belief given that the placenta is affected, and `support` the ratio of the evidence for
 * it to the evidence for the belief of an unaffected one. */
Expected expected_dosages (const Belief *fraction, double support, int fetuses);

/* The density of a dosage if the placenta is affected. */
double evidence_density (const Expected *expected, double dosage, double sd);

/* For a whole chromosome, the likelihood ratio of affected against not, as a logarithm to base 10. */
double evidence_log10_lr (const Expected *expected, double dosage, double sd);

/* The chance that a full change stays within 3 SD. */
double evidence_miss_chance (const Expected *expected, double sd);

/* Whether a dosage is clearly less than a full change gives, or more than any fetus of this pregnancy can. */
gboolean evidence_is_mosaic (const Expected *expected, double dosage, double sd);
gboolean evidence_exceeds_fetus (const Expected *expected, double dosage, double sd);
