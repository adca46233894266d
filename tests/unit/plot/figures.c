/* The figures, on a made-up case whose every number is known. */
#include "plot/figures.h"
#include "plot/view.h"
#include "stats/rng.h"
#include "support/support.h"

#include <math.h>

#define FRACTION 0.1
#define N_CONTROLS 60
#define N_PAST 300
#define GAP_FROM 10e6 /* masked on every chromosome */
#define GAP_TO 14e6

static const PlotCanvas canvas = { 900, 400, PLOT_THEME_LIGHT };

/* A male pregnancy in which chromosome 21 is raised by `dosage`. */
static Analysis *
analysis_make (Rng *rng, double fraction, double dosage)
{
  Analysis *analysis = analysis_new ();
  analysis->fetuses = 1;
  analysis->quality.reads = 12e6 * exp (0.2 * rng_normal (rng));
  analysis->fetal_fraction = (FetalFraction){
    fraction, 0.004, fraction, fraction + 0.008 * rng_normal (rng), fraction + 0.015 * rng_normal (rng), NAN
  };
  analysis->sex = (Sex){ SEX_XY, .twin_ratio = 1, .density1 = 1, .density2 = 0.004 };
  analysis->scores.match_qc = 1.2e-8;
  analysis->scores.match_qc_cutoff = 3e-8;
  for (int c = 0; c < N_AUTOSOMES; c++) {
    gboolean raised = c == CHROM_21 && dosage > 0;
    double value = raised ? dosage : 0.005 * rng_normal (rng);
    analysis->dosage[c] = (Dosage){ value, 0.005, value };
    analysis->risk[c].call = raised ? CALL_HIGH_RISK : CALL_LOW_RISK;
    for (Score s = 0; s < N_SCORES; s++)
      analysis->scores.chrom[c].z[s] = value / 0.005 - s;
  }
  return analysis;
}

static ReferenceSummary *
reference_make (Rng *rng)
{
  ReferenceSummary *reference = g_new0 (ReferenceSummary, 1);
  PublishedSummary *published = &reference->published;
  reference->n_members = published->n_controls = N_CONTROLS;
  reference->members = g_new0 (Member, N_CONTROLS);
  published->controls = g_new0 (ControlScores, N_CONTROLS);
  reference->density1 = (Density){ 2, { 0.5, 0.5 }, { 0, 1 }, { 0.05, 0.15 } };
  reference->density2 = (Density){ 1, { 1 }, { 0 }, { 0.008 } };
  for (int i = 0; i < N_CONTROLS; i++) {
    char *id = g_strdup_printf ("control%d", i);
    reference->members[i] =
        (Member){ id, ROLE_CONTROL, .ffy = 0.002 * rng_normal (rng), .ffx = 0.008 * rng_normal (rng),
                  .preface = 0.04 + 0.15 * rng_uniform (rng) };
    published->controls[i] = (ControlScores){ id, .match_qc = (i + 20.5) * 4e-10 };
    for (int c = 0; c < N_AUTOSOMES; c++) {
      reference->members[i].z[c] = rng_normal (rng);
      for (Score s = 0; s < N_SCORES; s++)
        published->controls[i].z[c][s] = rng_normal (rng);
    }
  }
  return reference;
}

static Profile *
profile_make (Rng *rng, int bin_size)
{
  Profile *profile = g_new0 (Profile, 1);
  profile->grid = grid_make (BUILD_GRCH37, bin_size);
  profile->log2_ratio = g_new (float, grid_bins (&profile->grid));
  for (int b = 0; b < grid_bins (&profile->grid); b++) {
    int chrom = grid_chrom_of (&profile->grid, b);
    double start = (double) (b - profile->grid.first[chrom]) * bin_size;
    gboolean masked = chrom == CHROM_Y || (start >= GAP_FROM && start < GAP_TO);
    profile->log2_ratio[b] =
        masked ? NAN : 0.07 * rng_normal (rng) + (chrom == CHROM_21) * log2 (1 + FRACTION / 2);
  }
  return profile;
}

typedef struct {
  Analysis *analysis;
  ReferenceSummary *reference;
  Profile *profile;
  GArray *past;
  PlotSubject subject;
} Fixture;

static void
add_case (GArray *cases, const char *sample_id, const Analysis *analysis, const Outcome *outcome)
{
  const FetalFraction *fraction = &analysis->fetal_fraction;
  PlotCase added = {
    .sample_id = g_strdup (sample_id),
    .outcome = outcome ? *outcome : (Outcome){ 0 },
    .fetuses = analysis->fetuses,
    .sex = analysis->sex.call,
    .reads = analysis->quality.reads,
    .fetal_fraction = fraction->used,
    .ffy = fraction->ffy,
    .ffx = fraction->ffx,
    .preface = fraction->preface,
  };
  for (int c = 0; c < N_AUTOSOMES; c++) {
    added.dosage[c] = analysis->dosage[c].dosage;
    added.dosage_sd[c] = analysis->dosage[c].dosage_sd;
    added.call[c] = analysis->risk[c].call;
  }
  g_array_append_val (cases, added);
}

static void
set_up (Fixture *f, gconstpointer data)
{
  Rng rng = rng_new (1, 0);
  f->analysis = analysis_make (&rng, FRACTION, FRACTION);
  f->analysis->n_segments = 1;
  f->analysis->segments =
      g_memdup2 (&(Segment){ 4, 20000000, 29000000, -0.074, -9, ORIGIN_FETAL }, sizeof (Segment));
  f->reference = reference_make (&rng);
  f->profile = profile_make (&rng, 100000);
  f->past = plot_cases_new ();
  add_case (f->past, "S", f->analysis, NULL);
  for (int i = 1; i < N_PAST; i++) {
    double fraction = 0.03 + 0.17 * rng_uniform (&rng);
    g_autoptr (Analysis) other =
        analysis_make (&rng, fraction, i % 30 ? 0 : fraction + 0.005 * rng_normal (&rng));
    g_autofree char *id = g_strdup_printf ("past%d", i);
    add_case (f->past, id, other, &(Outcome){ i % 60 == 0, 1 << CHROM_21 });
  }
  f->subject = (PlotSubject){ "S", f->analysis, f->reference, f->past };
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  for (int i = 0; i < N_CONTROLS; i++)
    g_free (f->reference->members[i].sample_id);
  g_free (f->reference->members);
  g_free (f->reference->published.controls);
  g_free (f->reference);
  analysis_free (f->analysis);
  profile_free (f->profile);
  g_array_unref (f->past);
}

static void
assert_says (const Plot *plot, const char *words)
{
  g_autofree char *text = plot_text_alternative (plot);
  if (!strstr (text, words))
    g_error ("“%s” is not in “%s”", words, text);
}

/* The uppermost sample for a step of 1, and the lowest for −1. */
static PlotHit
end_sample (const Plot *plot, int step)
{
  int cursor = -1;
  PlotHit hit = { 0 };
  g_assert_true (plot_next_sample (plot, &canvas, step, &cursor, &hit));
  return hit;
}

static int
count_samples (const Plot *plot)
{
  int cursor = -1;
  g_auto (PlotHit) last = { 0 };
  return plot_next_sample (plot, &canvas, -1, &cursor, &last) ? cursor + 1 : 0;
}

/* Whether some tooltip down the column at `x` has these words; if so, where. */
static double
find_in_column (const Plot *plot, double x, const char *words)
{
  for (int y = 0; y < canvas.height; y += 3) {
    g_auto (PlotHit) hit = { 0 };
    if (plot_hit (plot, &canvas, x, y, &hit) && strstr (hit.tooltip, words))
      return hit.y;
  }
  return NAN;
}

static void
test_scores (Fixture *f, gconstpointer data)
{
  g_autoptr (Plot) plot = plot_scores (&f->subject, CHROM_21);
  assert_says (plot, "Z: 20.0. MAD-Z: 19.0. NCV: 18.0.");
  g_assert_cmpint (count_samples (plot), ==, N_SCORES * (N_CONTROLS + 1));
  g_auto (PlotHit) own = end_sample (plot, 1), control = end_sample (plot, -1);
  g_assert_cmpstr (own.sample_id, ==, "S");
  g_assert_false (own.in_reference);
  g_assert_true (control.in_reference);

  g_autoptr (Plot) among = plot_match_qc (&f->subject);
  assert_says (among, "Controls that match better: 10 of 60.");
  g_autoptr (Plot) against = plot_match_qc_against_z (&f->subject, CHROM_21);
  assert_says (against, "Z of chromosome 21: 20.0.");
}

static void
test_trisomy_lies_on_its_line (Fixture *f, gconstpointer data)
{
  g_autoptr (Plot) plot = plot_dosage (&f->subject, CHROM_21);
  g_assert_cmpint (count_samples (plot), ==, N_PAST);

  f->subject.past = NULL;
  g_autoptr (Plot) alone = plot_dosage (&f->subject, CHROM_21);
  g_auto (PlotHit) own = end_sample (alone, 1);
  double before = find_in_column (alone, own.x - 60, "Full trisomy"),
         after = find_in_column (alone, own.x + 60, "Full trisomy");
  g_assert_cmpfloat_with_epsilon ((before + after) / 2, own.y, 1);

  g_autoptr (Plot) all = plot_dosages (&f->subject);
  assert_says (all, "Chromosome 21: High risk, with a dosage of 10.0%.");
}

/* The table in Raman's paper: a sample put at a karyotype's place is drawn on that karyotype's mark. */
static void
test_karyotypes (Fixture *f, gconstpointer data)
{
  static const struct {
    const char *name;
    double ffy, ffx;
  } table[] = { { "XX", 0, 0 },  { "XY", 1, 1 },  { "X", 0, 1 },        { "XXX", 0, -1 },
                { "XXY", 1, 0 }, { "XYY", 2, 1 }, { "XX+XY", 0.5, 0.5 } };
  PlotSubject alone = { "S", f->analysis };
  for (guint i = 0; i < G_N_ELEMENTS (table); i++) {
    f->analysis->fetal_fraction.ffy = table[i].ffy * FRACTION;
    f->analysis->fetal_fraction.ffx = table[i].ffx * FRACTION;
    g_autoptr (Plot) plot = plot_sex_pair (&alone, SEX_PAIR_FFY_FFX);
    g_auto (PlotHit) own = end_sample (plot, 1), beneath = { 0 };

    f->analysis->fetal_fraction.ffy = f->analysis->fetal_fraction.ffx = 0.16;
    g_autoptr (Plot) moved = plot_sex_pair (&alone, SEX_PAIR_FFY_FFX);
    g_assert_true (plot_hit (moved, &canvas, own.x, own.y, &beneath));
    g_auto (GStrv) lines = g_strsplit (beneath.tooltip, "\n", 2);
    g_assert_cmpstr (lines[0], ==, table[i].name);
  }
  g_autoptr (Plot) space = plot_sex_space (&f->subject);
  g_assert_cmpint (count_samples (space), ==, N_PAST + N_CONTROLS);
  g_autoptr (Plot) density = plot_sex_density (&f->subject, SEX_DENSITY_2);
  assert_says (density, "This sample: 0.40%.");
}

static void
test_profile (Fixture *f, gconstpointer data)
{
  g_autoptr (Plot) plot = plot_chromosome (f->profile, f->analysis, 4);
  assert_says (plot, "9.0 Mb");
  plot_show_maternal_levels (plot);
  plot_show_range (plot, GAP_FROM + 1e6, GAP_TO - 1e6);
  g_assert_false (isnan (find_in_column (plot, 450, "Not assessable")));
  g_assert_false (isnan (find_in_column (plot, 450, "p15.2")));
  g_assert_cmpfloat (find_in_column (plot, 450, "Maternal level"), <,
                     find_in_column (plot, 450, "Fetal level"));
  g_assert_null (plot_chromosome (f->profile, f->analysis, CHROM_Y));

  /* The analysis says nothing of the region, which must not read as normal. */
  plot_show_range (plot, 2e6, 4e6);
  g_assert_false (isnan (find_in_column (plot, 450, "(not assessable)")));
}

static void
test_genome_leaves_out_a_hidden_x (Fixture *f, gconstpointer data)
{
  g_autoptr (Plot) whole = plot_genome (f->profile, f->analysis);
  g_assert_cmpint (plot_range_at (whole, &canvas, 880, 200), ==, CHROM_X);
  for (int b = f->profile->grid.first[CHROM_X]; b < f->profile->grid.first[CHROM_Y]; b++)
    f->profile->log2_ratio[b] = NAN;
  g_autoptr (Plot) hidden = plot_genome (f->profile, f->analysis);
  g_assert_cmpint (plot_range_at (hidden, &canvas, 880, 200), ==, N_AUTOSOMES - 1);
}

static void
test_absent_is_not_drawn (void)
{
  g_autoptr (Analysis) empty = analysis_new ();
  PlotSubject subject = { .analysis = empty };
  g_assert_null (plot_scores (&subject, CHROM_21));
  g_assert_null (plot_dosage (&subject, CHROM_21));
  g_assert_null (plot_dosages (&subject));
  g_assert_null (plot_match_qc (&subject));
  g_assert_null (plot_match_qc_against_z (&subject, CHROM_21));
  g_assert_null (plot_sex_pair (&subject, SEX_PAIR_FFY_FFX));
  g_assert_null (plot_sex_space (&subject));
  g_assert_null (plot_sex_density (&subject, SEX_DENSITY_1));
  g_assert_null (plot_genome (NULL, empty));
  g_assert_null (plot_run (NULL, NULL, RUN_MEASURE_READS));
  g_assert_null (plot_trend ("Run", (PlotScale){ "Reads" }, NULL, 0));
  g_assert_null (plot_icon_array ("Chance", NAN));
}

static void
test_run_is_not_its_own_history (Fixture *f, gconstpointer data)
{
  g_autoptr (Plot) alone = plot_run (f->past, f->past, RUN_MEASURE_READS);
  assert_says (alone, "too few other cases");

  for (guint i = 1; i < f->past->len; i++)
    g_array_index (f->past, PlotCase, i).fetal_fraction = 0.07F;
  g_autoptr (GArray) run = plot_cases_new ();
  add_case (run, "S", f->analysis, NULL);
  g_autoptr (Plot) plot = plot_run (run, f->past, RUN_MEASURE_FETAL_FRACTION);
  assert_says (plot, "Median of other runs: 7.00%.");
  assert_says (plot, "Median of this run: 10.0%.");
}

static void
test_trend (void)
{
  const TrendPoint points[] = {
    { "A", 0.02, NAN, NAN }, { "B", NAN, NAN, NAN }, { "C", 0.08, 0.04, 0.1 }, { "D", 0.03, NAN, NAN }
  };
  g_autoptr (Plot) plot = plot_trend ("Run", (PlotScale){ "No-call rate", PLOT_PERCENT }, points, 4);
  assert_says (plot, "Median: 3.00%. Lowest: 2.00%. Highest: 8.00%. Last: 3.00%.");
}

static void
test_icon_array (void)
{
  static const struct {
    double chance;
    const char *words;
  } examples[] = {
    { 0.96, "96 in 100. People drawn: 100. Marked as affected: 96." },
    { 1.0 / 68.2, "1 in 68. People drawn: 68. Marked as affected: 1." },
    { 1.0 / 1068, "1 in 1,100. People drawn: 1,100. Marked as affected: 1." },
    { 0, "under 1 in 10,000. People drawn: 10,000. Marked as affected: 1." },
    { 0.999, "over 99%. People drawn: 100. Marked as affected: 99." },
  };
  for (guint i = 0; i < G_N_ELEMENTS (examples); i++) {
    g_autoptr (Plot) plot = plot_icon_array ("Chance", examples[i].chance);
    assert_says (plot, examples[i].words);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add ("/figures/scores", Fixture, NULL, set_up, test_scores, tear_down);
  g_test_add ("/figures/trisomy-lies-on-its-line", Fixture, NULL, set_up, test_trisomy_lies_on_its_line,
              tear_down);
  g_test_add ("/figures/karyotypes", Fixture, NULL, set_up, test_karyotypes, tear_down);
  g_test_add ("/figures/profile", Fixture, NULL, set_up, test_profile, tear_down);
  g_test_add ("/figures/genome-leaves-out-a-hidden-x", Fixture, NULL, set_up,
              test_genome_leaves_out_a_hidden_x, tear_down);
  g_test_add ("/figures/run-is-not-its-own-history", Fixture, NULL, set_up, test_run_is_not_its_own_history,
              tear_down);
  g_test_add_func ("/figures/absent-is-not-drawn", test_absent_is_not_drawn);
  g_test_add_func ("/figures/trend", test_trend);
  g_test_add_func ("/figures/icon-array", test_icon_array);
  return g_test_run ();
}
