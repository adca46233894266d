#include "stats/shapiro.h"

#include "stats/summary.h"

#define MATHLIB_STANDALONE
#include <Rmath.h>

#define MAX_VALUES 5000

/* Royston's approximations, constant term first. */
typedef double Polynomial[6];

static double
evaluate (const Polynomial terms, double x)
{
  double sum = 0;
  for (int i = 5; i >= 0; i--)
    sum = sum * x + terms[i];
  return sum;
}

/* The weights of the differences between the i-th largest and the i-th smallest value. */
static double *
coefficients (int n)
{
  static const Polynomial corrections[] = { { 0, 0.221157, -0.147981, -2.07119, 4.434685, -2.706056 },
                                            { 0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633 } };
  double *a = g_new0 (double, n), squares = 0;
  for (int i = 0; i < n / 2; i++) {
    a[i] = qnorm ((i + 0.625) / (n + 0.25), 0, 1, FALSE, FALSE);
    squares += 2 * a[i] * a[i];
  }
  int n_corrected = n > 5 ? 2 : n > 3;
  double squares_left = squares, share_left = 1;
  for (int i = 0; i < n_corrected; i++) {
    squares_left -= 2 * a[i] * a[i];
    a[i] = a[i] / sqrt (squares) + evaluate (corrections[i], 1 / sqrt (n));
    share_left -= 2 * a[i] * a[i];
  }
  for (int i = n_corrected; i < n / 2; i++)
    a[i] *= sqrt (share_left / squares_left);
  return a;
}

static double
p_value (double w, int n)
{
  if (n == 3)
    return MAX (0, 6 / G_PI * (asin (sqrt (w)) - G_PI / 3));
  if (n > 11)
    return pnorm (log1p (-w), evaluate ((Polynomial){ -1.5861, -0.31082, -0.083751, 0.0038915 }, log (n)),
                  exp (evaluate ((Polynomial){ -0.4803, -0.082676, 0.0030302 }, log (n))), FALSE, FALSE);
  double room = 0.459 * n - 2.273 - log1p (-w);
  if (room <= 0)
    return 0;
  return pnorm (-log (room), evaluate ((Polynomial){ 0.544, -0.39978, 0.025054, -6.714e-4 }, n),
                exp (evaluate ((Polynomial){ 1.3822, -0.77857, 0.062767, -0.0020322 }, n)), FALSE, FALSE);
}

Shapiro
shapiro_wilk (const double *x, int n)
{
  g_autofree int *order = stats_order (x, n);
  int count = stats_count (x, n);
  if (count < 3 || count > MAX_VALUES || x[order[0]] == x[order[count - 1]])
    return (Shapiro){ NAN, NAN };
  g_autofree double *a = coefficients (count);
  double sum = 0;
  for (int i = 0; i < count / 2; i++)
    sum += a[i] * (x[order[count - 1 - i]] - x[order[i]]);
  double root = sum / stats_sd (x, n), w = MIN (1, root * root / (count - 1));
  return (Shapiro){ w, p_value (w, count) };
}
