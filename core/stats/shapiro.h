/* The Shapiro-Wilk test of normality (Royston 1995), as R's shapiro.test. */
#pragma once

typedef struct {
  double w, p;
} Shapiro;

/* NANs are skipped. Both fields are NAN for fewer than 3 values or more than 5,000, or if all are equal. */
Shapiro shapiro_wilk (const double *x, int n);
