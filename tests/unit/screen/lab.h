/* A simulated laboratory with a reference, for tests that know each sample's truth. */
#pragma once

#include "screen/analyse.h"
#include "simulate/simulate.h"

typedef struct {
  SimLab *lab;
  GArray *samples; /* SimSample: the controls, then the training samples */
  int n_controls;
  gboolean without_gc, without_y;
  double y_background; /* in every sample, as a share of a man's Y */
  int bin_sizes[2];    /* of the first samples, where they are not the laboratory's */
  Reference *reference;
} Lab;

#define LAB_READS 12e6

static inline Lab
lab_new (int bin_size, guint64 seed, int n_controls, int n_training)
{
  SimLabOptions options = {
    .grid = grid_make (BUILD_GRCH37, bin_size), .seed = seed, .stranded = TRUE, .paired = n_training > 0
  };
  Lab lab = { sim_lab_new (&options), g_array_new (FALSE, FALSE, sizeof (SimSample)), n_controls };
  for (int i = 0; i < n_controls + n_training; i++) {
    SimSample sample = sim_typical (1000 * seed + i, LAB_READS);
    g_array_append_val (lab.samples, sample);
  }
  return lab;
}

static inline SimSample *
lab_sample (Lab *lab, int i)
{
  return &g_array_index (lab->samples, SimSample, i);
}

static inline Counts *
lab_counts (const Lab *lab, const SimSample *sample)
{
  Counts *counts = sim_sample (lab->lab, sample);
  for (int bin = counts->grid.first[CHROM_Y]; lab->without_y && bin < grid_bins (&counts->grid); bin++)
    counts->total[bin] = counts->forward[bin] = 0;
  if (lab->y_background > 0) {
    g_autoptr (Counts) man =
        sim_sample (lab->lab, &(SimSample){ .seed = ~sample->seed,
                                            .kind = SIM_ADULT_MALE,
                                            .reads = lab->y_background * sample->reads });
    for (int bin = counts->grid.first[CHROM_Y]; bin < grid_bins (&counts->grid); bin++)
      counts->total[bin] += man->total[bin];
  }
  return counts;
}

/* Takes `counts`, and returns them in bins of another size. */
static inline Counts *
lab_rebin (Counts *counts, int bin_size)
{
  g_autoptr (Counts) given = counts;
  Grid grid = grid_make (given->grid.build, bin_size);
  return counts_on (given, &grid);
}

static inline Counts *
lab_load (int index, gpointer data, GError **error)
{
  Lab *lab = data;
  Counts *counts = lab_counts (lab, lab_sample (lab, index));
  return index < (int) G_N_ELEMENTS (lab->bin_sizes) && lab->bin_sizes[index]
             ? lab_rebin (counts, lab->bin_sizes[index])
             : counts;
}

static inline Reference *
lab_build (Lab *lab, int threads, GError **error)
{
  g_auto (Clinical) clinical;
  clinical_init (&clinical);
  int n = lab->samples->len;
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autofree CohortSample *samples = g_new (CohortSample, n);
  for (int i = 0; i < n; i++) {
    g_ptr_array_add (names, g_strdup_printf ("S%d", i));
    SampleRole role = lab_sample (lab, i)->kind == SIM_ADULT_MALE ? ROLE_MALE
                      : i < lab->n_controls                       ? ROLE_CONTROL
                                                                  : ROLE_TRAINING;
    samples[i] = (CohortSample){ names->pdata[i], role, i, &clinical };
  }
  Settings settings = settings_default ();
  settings.johansson.ncv_max = 2;
  return reference_build (&(Cohort){ samples, n, lab_load, lab },
                          lab->without_gc ? NULL : sim_lab_gc (lab->lab), &settings,
                          &(Job){ .threads = threads }, error);
}

static inline const ReferenceSummary *
lab_train (Lab *lab)
{
  g_autoptr (GError) error = NULL;
  lab->reference = lab_build (lab, 0, &error);
  g_assert_no_error (error);
  return reference_summary (lab->reference);
}

/* A sample without `reads` gets the usual depth. */
static inline Analysis *
lab_analyse (const Lab *lab, SimSample sample)
{
  g_auto (Clinical) clinical;
  clinical_init (&clinical);
  clinical.fetuses = sample.twin ? 2 : 1;
  sample.reads = sample.reads > 0 ? sample.reads : LAB_READS;
  g_autoptr (Counts) counts = lab_counts (lab, &sample);
  return analyse (lab->reference, counts, &clinical, NULL, NULL);
}

static inline void
lab_clear (Lab *lab)
{
  sim_lab_free (lab->lab);
  g_array_unref (lab->samples);
  reference_free (lab->reference);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Lab, lab_clear)
