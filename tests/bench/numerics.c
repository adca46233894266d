/* Times LOESS, segmentation, the lasso and PCA beside R on the same data, in CPU seconds on one thread.
 * Prints a line for each: its name, our seconds, R's seconds and the speed-up aimed at. An argument
 * multiplies the sizes. */
#include <cblas.h>
#include <gio/gio.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "stats/lasso.h"
#include "stats/loess.h"
#include "stats/pca.h"
#include "stats/rng.h"
#include "stats/segmentation.h"

#define REPEATS 3
#define N_FACTORS 8

typedef struct {
  int rows, columns;
  float *values;
} Matrix;

typedef struct {
  const char *key, *name;
  int rows, columns, target;
  void (*fill) (const Matrix *m, Rng *rng);
  void (*run) (const Matrix *m);
} Benchmark;

/* GC content, then read counts. */
static void
fill_loess (const Matrix *m, Rng *rng)
{
  for (int i = 0; i < m->columns; i++) {
    double gc = round (5e4 * (0.32 + 0.022 * rng_gamma (rng, 4))) / 5e4;
    m->values[i] = (float) gc;
    m->values[m->columns + i] = (float) rng_poisson (rng, 220 * exp (-20 * pow (gc - 0.45, 2)));
  }
}

static void
run_loess (const Matrix *m)
{
  g_autoptr (Loess) loess = loess_new (m->values, m->columns, 0.75, 2);
  g_autofree float *fitted = g_new (float, m->columns);
  loess_fit (loess, m->values + m->columns, NULL, fitted);
}

/* A row for each chromosome, with a gain on every fifth. */
static void
fill_profile (const Matrix *m, Rng *rng)
{
  for (int chrom = 0; chrom < m->rows; chrom++)
    for (int i = 0; i < m->columns; i++)
      m->values[chrom * m->columns + i] = (float) rng_normal (rng) + (float) (chrom % 5 == 0 && i / 70 == 5);
}

static void
run_segmentation (const Matrix *m)
{
  g_autofree float *weights = g_new (float, m->columns);
  for (int i = 0; i < m->columns; i++)
    weights[i] = 1;
  for (int chrom = 0; chrom < m->rows; chrom++)
    g_array_unref (segmentation_find (m->values + chrom * m->columns, weights, m->columns, 5));
}

/* FFY, then the reads in each bin of Y. */
static void
fill_y_bins (const Matrix *m, Rng *rng)
{
  for (int i = 0; i < m->rows; i++) {
    float *row = m->values + (gsize) i * m->columns;
    row[0] = (float) (i % 2 * 0.1 * exp (0.42 * rng_normal (rng)));
    for (int j = 1; j < m->columns; j++)
      row[j] = (float) rng_poisson (rng, 10 * row[0] + 0.02 * (1 + j % 7));
  }
}

static void
run_lasso (const Matrix *m)
{
  int p = m->columns - 1;
  g_autofree float *x = g_new (float, (gsize) m->rows *p);
  g_autofree double *y = g_new (double, m->rows);
  for (gsize i = 0; i < (gsize) m->rows; i++) {
    y[i] = m->values[i * m->columns];
    cblas_scopy (p, m->values + i * m->columns + 1, 1, x + i * p, 1);
  }
  double lambdas[10];
  for (int l = 0; l < 10; l++)
    lambdas[l] = 0.05 * pow (0.002, (l + 1) / 10.0);
  g_free (lasso_path (x, y, m->rows, p, 1, lambdas, 10));
}

/* Noise, and a few patterns that samples share. */
static void
fill_profiles (const Matrix *m, Rng *rng)
{
  for (gsize i = 0; i < (gsize) m->rows; i++) {
    double factors[N_FACTORS];
    for (int f = 0; f < N_FACTORS; f++)
      factors[f] = rng_normal (rng) / (1 + f);
    for (int j = 0; j < m->columns; j++)
      m->values[i * m->columns + j] = (float) (rng_normal (rng) + factors[j % N_FACTORS]);
  }
}

static void
run_pca (const Matrix *m)
{
  pca_free (pca_fit (m->values, m->rows, m->columns, 50));
}

static double
time_ours (const Benchmark *benchmark, const Matrix *m)
{
  double best = INFINITY;
  for (int i = 0; i < REPEATS; i++) {
    clock_t start = clock ();
    benchmark->run (m);
    best = MIN (best, (double) (clock () - start) / CLOCKS_PER_SEC);
  }
  return best;
}

/* NAN if R, or the package that it needs, is not there. */
static double
time_r (const Benchmark *benchmark, const Matrix *m)
{
  g_autofree char *rows = g_strdup_printf ("%d", m->rows);
  g_autofree char *columns = g_strdup_printf ("%d", m->columns);
  g_autoptr (GSubprocess) r =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, "Rscript",
                        R_SCRIPT, benchmark->key, rows, columns, NULL);
  g_autoptr (GBytes) input = g_bytes_new_static (m->values, sizeof (float) * m->rows * m->columns);
  g_autoptr (GBytes) output = NULL;
  if (!r || !g_subprocess_communicate (r, input, NULL, &output, NULL, NULL) ||
      !g_subprocess_get_successful (r))
    return NAN;
  g_autofree char *text = g_strndup (g_bytes_get_data (output, NULL), g_bytes_get_size (output));
  return g_ascii_strtod (text, NULL);
}

int
main (int argc, char **argv)
{
  static const Benchmark benchmarks[] = {
    { "loess", "LOESS, against R's loess", 2, 54000, 100, fill_loess, run_loess },
    { "segmentation", "Segmenting a profile, against DNAcopy", 22, 1280, 100, fill_profile,
      run_segmentation },
    { "lasso", "Lasso, against glmnet", 2000, 3000, 2, fill_y_bins, run_lasso },
    { "pca", "PCA, against irlba", 2300, 2700, 2, fill_profiles, run_pca },
  };
  int scale = argc > 1 ? (int) CLAMP (g_ascii_strtoll (argv[1], NULL, 10), 1, 100) : 1;
  openblas_set_num_threads (1);
  g_setenv ("OPENBLAS_NUM_THREADS", "1", TRUE);
  for (const Benchmark *benchmark = benchmarks; benchmark < benchmarks + G_N_ELEMENTS (benchmarks);
       benchmark++) {
    g_autofree float *values = g_new (float, (gsize) benchmark->rows * benchmark->columns * scale);
    Matrix m = { benchmark->rows, benchmark->columns * scale, values };
    Rng rng = rng_new (1, 0);
    benchmark->fill (&m, &rng);
    double ours = time_ours (benchmark, &m);
    printf ("%s\t%.5f\t%.3f\t%d\n", benchmark->name, ours, time_r (benchmark, &m), benchmark->target);
  }
  return 0;
}
