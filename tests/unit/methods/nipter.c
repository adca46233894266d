/* Johansson's scores against those of NIPTeR 1.0.3, on its own real samples and on simulated ones. */
#include <math.h>

#include "input/count-file.h"
#include "input/gc-file.h"
#include "methods/johansson.h"
#include "support/support.h"

#define N_CONTROLS 40

enum {
  COLUMN_GC,
  COLUMN_CHI2,
  COLUMN_SAMPLE,
  COLUMN_CHROM,
  COLUMN_Z,
  COLUMN_NCV,
  COLUMN_RBZ,
  COLUMN_DENOMINATORS = COLUMN_RBZ + N_RBZ,
  COLUMN_PREDICTORS,
  N_COLUMNS
};

typedef struct {
  const char *folder;
  GHashTable *samples; /* read so far */
  GcTrack *gc;
} Data;

static const Counts *
sample (const Data *data, const char *name)
{
  if (!g_hash_table_contains (data->samples, name)) {
    gboolean simulated = g_str_has_prefix (name, "c");
    g_autofree char *path =
        g_strdup_printf ("%s/%s/%s.tsv.gz", data->folder, simulated ? "agreement" : "real/groningen", name);
    g_autoptr (GError) error = NULL;
    g_hash_table_insert (data->samples, g_strdup (name), counts_read (path, NULL, NULL, &error));
    g_assert_no_error (error);
  }
  return g_hash_table_lookup (data->samples, name);
}

static Johansson *
fit (const Data *data, char **row)
{
  const Counts *counts[N_CONTROLS];
  int folds[N_CONTROLS];
  for (int i = 0; i < N_CONTROLS; i++) {
    g_autofree char *name = g_strdup_printf ("control%05d", i + 1);
    counts[i] = sample (data, name);
    folds[i] = i % N_CONTROL_FOLDS;
  }
  JohanssonOptions options = { .gc = GC_NONE, .chi2 = g_str_equal (row[COLUMN_CHI2], "on"), .ncv_max = 4 };
  if (!g_str_equal (row[COLUMN_GC], "none"))
    options.gc = g_str_equal (row[COLUMN_GC], "bin") ? GC_BIN : GC_LOESS;
  return johansson_fit (&(Controls){ counts, N_CONTROLS, folds }, data->gc, &options, NULL, NULL, NULL);
}

static void
compare (const Johansson *johansson, const Counts *counts, char **row)
{
  JohanssonScores scores;
  johansson_apply (johansson, counts, &scores);
  int chrom = chrom_parse (row[COLUMN_CHROM]);
  double tolerance = johansson->gc == GC_LOESS ? 0.15 : 0.001, *z = scores.z[chrom];
  g_assert_cmpfloat_with_epsilon (z[JOHANSSON_Z], g_ascii_strtod (row[COLUMN_Z], NULL), tolerance);
  g_assert_cmpfloat_with_epsilon (z[JOHANSSON_NCV], g_ascii_strtod (row[COLUMN_NCV], NULL), tolerance);
  g_autofree char *denominators = ncv_denominators_text (johansson->baseline.denominators[chrom]);
  g_assert_cmpstr (denominators, ==, row[COLUMN_DENOMINATORS]);

  g_auto (GStrv) expected = g_strsplit (row[COLUMN_PREDICTORS], "; ", -1);
  for (int m = 0; m < N_RBZ; m++) {
    g_autofree char *predictors = rbz_predictors_text (&johansson->baseline.rbz[chrom][m], TRUE);
    g_assert_cmpstr (predictors, ==, expected[m]);
    g_assert_cmpfloat_with_epsilon (z[JOHANSSON_RBZ + m], g_ascii_strtod (row[COLUMN_RBZ + m], NULL),
                                    tolerance);
  }
}

static void
test_agreement (void)
{
  const char *folder = test_shared ("data");
  if (!folder)
    return;
  g_autoptr (GHashTable) samples =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) counts_free);
  g_autoptr (GcTrack) gc = gc_track_read (test_shared ("data/genome/GRCh37.gc.tsv.gz"), NULL, NULL);
  Data data = { folder, samples, gc };
  g_autofree char *text = NULL;
  g_assert_true (g_file_get_contents (test_shared ("data/agreement/nipter.tsv"), &text, NULL, NULL));
  g_auto (GStrv) lines = g_strsplit (g_strchomp (text), "\n", -1);

  g_autoptr (GHashTable) fits =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) johansson_free);
  for (char **line = lines + 1; *line; line++) {
    g_auto (GStrv) row = g_strsplit (*line, "\t", -1);
    g_assert_cmpint (g_strv_length (row), ==, N_COLUMNS);
    g_autofree char *setting = g_strconcat (row[COLUMN_GC], row[COLUMN_CHI2], NULL);
    if (!g_hash_table_contains (fits, setting))
      g_hash_table_insert (fits, g_strdup (setting), fit (&data, row));
    compare (g_hash_table_lookup (fits, setting), sample (&data, row[COLUMN_SAMPLE]), row);
  }
  g_assert_cmpint (g_hash_table_size (fits), ==, 5);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/johansson/agrees-with-nipter", test_agreement);
  return g_test_run ();
}
