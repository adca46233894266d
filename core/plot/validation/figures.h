/* The figures of a validation, for one of common_chroms. Each returns a new plot, or NULL where there is
 * nothing to draw. */
#pragma once

#include "plot/plot.h"
#include "screen/validation/validation.h"

/* How often the combined call finds a spike-in, by its dosage, at each depth. */
Plot *plot_detection (const Validation *validation, int common);

/* The spread of held-out controls' scores against depth: 1 wherever a method states its error rightly. */
Plot *plot_calibration (const Validation *validation, int common);

/* The CV of Johansson's methods under each correction. */
Plot *plot_corrections (const Validation *validation, int common);

/* Where each learner parts trisomies from the rest, on two of Yang's scores (that paper's figure 3). */
Plot *plot_boundaries (const Validation *validation, int common);
