#include "stats/rng.h"

#include <math.h>

/* Below this mean, counting up from 0 beats rejection. */
#define SMALL_MEAN 10

/* Steele, Lea and Flood's SplitMix64. */
static guint64
split_mix (guint64 *state)
{
  guint64 z = *state += 0x9e3779b97f4a7c15;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  z = (z ^ z >> 27) * 0x94d049bb133111eb;
  return z ^ z >> 31;
}

Rng
rng_new (guint64 seed, guint64 stream)
{
  guint64 state = split_mix (&seed) + stream;
  state = split_mix (&state);
  Rng rng;
  for (int i = 0; i < 4; i++)
    rng.state[i] = split_mix (&state);
  return rng;
}

static inline guint64
rotate (guint64 x, int bits)
{
  return x << bits | x >> (64 - bits);
}

static inline guint64
next_bits (Rng *rng)
{
  guint64 *s = rng->state, result = rotate (s[0] + s[3], 23) + s[0], shifted = s[1] << 17;
  s[2] ^= s[0];
  s[3] ^= s[1];
  s[1] ^= s[2];
  s[0] ^= s[3];
  s[2] ^= shifted;
  s[3] = rotate (s[3], 45);
  return result;
}

static inline double
next_uniform (Rng *rng)
{
  return ((double) (gint64) (next_bits (rng) >> 12) + 0.5) * 0x1p-52;
}

guint64
rng_bits (Rng *rng)
{
  return next_bits (rng);
}

double
rng_uniform (Rng *rng)
{
  return next_uniform (rng);
}

int
rng_below (Rng *rng, int n)
{
  return (int) (next_uniform (rng) * n);
}

/* Leva 1992: the ratio of uniforms, with quadratic bounds that spare nearly every logarithm. */
double
rng_normal (Rng *rng)
{
  for (;;) {
    double u = next_uniform (rng), v = 1.7156 * (next_uniform (rng) - 0.5);
    double x = u - 0.449871, y = fabs (v) + 0.386595, q = x * x + y * (0.196 * y - 0.25472 * x);
    if (q < 0.27597 || (q <= 0.27846 && v * v <= -4 * u * u * log (u)))
      return v / u;
  }
}

/* Marsaglia and Tsang 2000. */
double
rng_gamma (Rng *rng, double shape)
{
  if (!(shape > 0))
    return 0;
  if (shape < 1) {
    double larger = rng_gamma (rng, shape + 1);
    return larger * pow (next_uniform (rng), 1 / shape);
  }
  double d = shape - 1.0 / 3, c = 1 / sqrt (9 * d);
  for (;;) {
    double x = rng_normal (rng), root = 1 + c * x, v = root * root * root, u = next_uniform (rng);
    if (v > 0 && (u < 1 - 0.0331 * x * x * x * x || log (u) < x * x / 2 + d * (1 - v + log (v))))
      return d * v;
  }
}

/* Stirling's series, which unlike lgamma() writes to no global. */
static double
log_factorial (double k)
{
  static const double small[] = { 1, 1, 2, 6, 24, 120, 720, 5040, 40320, 362880 };
  if (k < (double) G_N_ELEMENTS (small))
    return log (small[(int) k]);
  double inverse = 1 / k, square = inverse * inverse;
  return (k + 0.5) * log (k) - k + 0.9189385332046727 +
         inverse * (1.0 / 12 - square * (1.0 / 360 - square / 1260));
}

/* Inversion, for a distribution in which P(k + 1) = P(k) · (a − b·k) / (k + 1). */
static gint64
count_up (Rng *rng, double chance_of_0, double a, double b)
{
  double u = next_uniform (rng), chance = chance_of_0;
  gint64 k = 0;
  while (u > chance) {
    u -= chance;
    chance *= (a - b * (double) k) / (double) (k + 1);
    if (chance <= 0)
      break;
    k++;
  }
  return k;
}

/* Hörmann 1993, transformed rejection (PTRS). */
gint64
rng_poisson (Rng *rng, double mean)
{
  if (!(mean >= SMALL_MEAN))
    return mean > 0 ? count_up (rng, exp (-mean), mean, 0) : 0;
  double b = 0.931 + 2.53 * sqrt (mean), a = -0.059 + 0.02483 * b, sure = 0.9277 - 3.6224 / (b - 2);
  for (;;) {
    double u = next_uniform (rng) - 0.5, v = next_uniform (rng), edge = 0.5 - fabs (u);
    double x = (2 * a / edge + b) * u + mean + 0.43;
    if (edge >= 0.07 && v <= sure)
      return (gint64) x;
    if (x < 0 || (edge < 0.013 && v > edge))
      continue;
    double k = floor (x), hat = (1.1239 + 1.1328 / (b - 3.4)) / (a / (edge * edge) + b);
    if (log (v * hat) <= k * log (mean) - mean - log_factorial (k))
      return (gint64) k;
  }
}

/* Hörmann 1993, transformed rejection (BTRS), for p up to ½. */
static gint64
large_binomial (Rng *rng, double n, double p)
{
  double sd = sqrt (n * p * (1 - p)), b = 1.15 + 2.53 * sd, a = -0.0873 + 0.0248 * b + 0.01 * p;
  for (;;) {
    double u = next_uniform (rng) - 0.5, v = next_uniform (rng), edge = 0.5 - fabs (u);
    double x = (2 * a / edge + b) * u + n * p + 0.5;
    if (x < 0 || x >= n + 1)
      continue;
    if (edge >= 0.07 && v <= 0.92 - 4.2 / b)
      return (gint64) x;
    double k = floor (x), mode = floor ((n + 1) * p), hat = (2.83 + 5.1 / b) * sd / (a / (edge * edge) + b);
    if (log (v * hat) <= log_factorial (mode) + log_factorial (n - mode) - log_factorial (k) -
                             log_factorial (n - k) + (k - mode) * log (p / (1 - p)))
      return (gint64) k;
  }
}

gint64
rng_binomial (Rng *rng, gint64 n, double p)
{
  if (n <= 0 || !(p > 0))
    return 0;
  if (p > 0.5)
    return n - rng_binomial (rng, n, 1 - p);
  double trials = (double) n, odds = p / (1 - p);
  if (trials * p >= SMALL_MEAN)
    return large_binomial (rng, trials, p);
  return count_up (rng, exp (trials * log1p (-p)), trials * odds, odds);
}

void
rng_shuffle (Rng *rng, int *values, int n)
{
  for (int i = n - 1; i > 0; i--) {
    int j = rng_below (rng, i + 1), value = values[i];
    values[i] = values[j];
    values[j] = value;
  }
}
