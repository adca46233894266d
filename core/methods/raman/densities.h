/* Twins' sexes and sex aneuploidies from FFY, FFX and PREFACE (Raman et al. 2019, sections 4.3 and 4.4). A
 * NAN estimate gives a NAN measure. */
#pragma once

#include "stats/mixture.h"

/* FFY over PREFACE; NAN unless PREFACE is positive. */
double twin_ratio (double ffy, double preface);

/* The number of males by the paper's cuts at ¼ and ¾; −1 for NAN. */
int twin_males (double ratio);

double density1 (double ffy, double ffx, double preface); /* equation 4 */
double density2 (double ffy, double ffx);                 /* equation 5 */

/* The paper's figures 3A, 4A and 4B. A mixture with too few samples has no parts. */
typedef struct {
  Mixture twin_ratio, density1, density2;
} Densities;

/* From held-out estimates. As in the paper, a sample with an FFX beyond ±40% is left out. */
Densities densities_fit (const double *ffy, const double *ffx, const double *preface, const gboolean *twins,
                         int n);

/* Whether Density 2 lies beyond 3 SD; FALSE where that is unknown. */
gboolean densities_outlier (const Densities *densities, double ffy, double ffx);
