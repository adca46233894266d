/* A past sample as the models of fetal fraction learn from it. */
#pragma once

#include <math.h>

#include "input/clinical.h"
#include "methods/raman/ffy.h"
#include "screen/combined/signals.h"

typedef struct {
  const Clinical *clinical;
  gint64 pregnancy;
  gboolean adult; /* an adult male's plasma */
  Signals signals;
  double x_level;

  /* Filled in by the fits, each from a model that did not see this sample; NAN where there is none. */
  FfySex sex;
  double ffy, ffy_prior, ffy_lasso, preface, linear, size;
} Past;

static inline gboolean
past_is_singleton (const Past *past)
{
  return !past->adult && past->clinical->fetuses <= 1;
}

/* The fetal fraction that a sample teaches: a single male fetus's FFY, or NAN. */
static inline double
past_known_fraction (const Past *past)
{
  return past->sex == FFY_MALE && past_is_singleton (past) ? past->ffy : NAN;
}
