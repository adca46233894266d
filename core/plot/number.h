/* Numbers as figures and their tables print them: with a true minus sign, and powers of ten raised. */
#pragma once

#include "plot/plot.h"

/* Each returns a dash for NAN. Free with g_free(). */

/* To about three figures: "−1.25", "10.4%", "12.1 M", "2.1 Mb", "3.2×10⁻⁸". */
char *plot_number (PlotFormat format, double value);

/* With as many decimals as it takes to tell values `step` apart, in the unit that suits `largest`. */
char *plot_number_in_steps (PlotFormat format, double value, double step, double largest);

/* "50 kb" or "1 Mb". */
char *plot_bin_size (int bases);
