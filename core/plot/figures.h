/* The figures of a review. Each returns a new plot (plot.h), or NULL where there is nothing to draw. A figure
 * shows only what its arguments hold, so an analysis cut down to the patient's consent gives nothing away. */
#pragma once

#include "plot/cases.h"
#include "plot/plot.h"
#include "screen/profile.h"
#include "screen/reference.h"

/* What a case is seen against. */
typedef struct {
  const char *sample_id; /* may be NULL */
  const Analysis *analysis;
  const ReferenceSummary *reference; /* the one that scored it; may be NULL */
  const GArray *past;                /* of PlotCase; may be NULL, and may hold the case itself */
} PlotSubject;

/* Chromosomes. */

/* Z, MAD-Z, NCV, the four RBZ, FIXVAR and ADAVAR against the controls and the grey zone. About 8 by 5. */
Plot *plot_scores (const PlotSubject *subject, int chrom);

/* Dosage against fetal fraction, with the line of a true trisomy and past cases. */
Plot *plot_dosage (const PlotSubject *subject, int chrom);

/* The combined dosage of every autosome that has one, with its error. Wide. */
Plot *plot_dosages (const PlotSubject *subject);

/* Match QC. */

Plot *plot_match_qc (const PlotSubject *subject);
Plot *plot_match_qc_against_z (const PlotSubject *subject, int chrom);

/* Fetal fraction and sex. These tell the sex: the caller decides who may see them. */

typedef enum {
  SEX_PAIR_FFY_FFX,
  SEX_PAIR_PREFACE_FFY,
  SEX_PAIR_PREFACE_FFX,
  N_SEX_PAIRS
} SexPair;

typedef enum {
  SEX_DENSITY_TWIN_RATIO,
  SEX_DENSITY_1,
  SEX_DENSITY_2,
  N_SEX_DENSITIES
} SexDensity;

/* Two estimates over the cohort, with the places expected for each karyotype and for twins. */
Plot *plot_sex_pair (const PlotSubject *subject, SexPair pair);

/* All three, rotatable (Raman 2019, file S1). */
Plot *plot_sex_space (const PlotSubject *subject);
Plot *plot_sex_density (const PlotSubject *subject, SexDensity density);

/* Copy number. `analysis` gives the segments and the expected levels. A chromosome whose profile is all NAN
 * is left out. Wide. */

Plot *plot_genome (const Profile *profile, const Analysis *analysis);
Plot *plot_chromosome (const Profile *profile, const Analysis *analysis, int chrom);

/* Each starts on the scale of the fetus's changes unless a segment lies beyond it. This widens either to the
 * levels of the mother's own. */
void plot_show_maternal_levels (Plot *plot);

/* The chromosome that is the genome's nth named range (view.h), or −1. */
int plot_genome_chromosome (const Profile *profile, int range);

/* What the analysis says of a named region, or NULL. */
const RegionResult *plot_region_result (const Analysis *analysis, const char *name);

/* A reference. */

Plot *plot_estimator (const EstimatorCheck *check);

/* The spread of each method on one chromosome's controls against depth (Gazdarica 2019, figure 4). */
Plot *plot_spread_by_depth (const ReferenceSummary *reference, int chrom);

/* Each control's combined score on each autosome, with one picked out unless `sample_id` is NULL. Wide. */
Plot *plot_controls (const ReferenceSummary *reference, const char *sample_id);

/* A run's samples, side by side, against the range of the laboratory's history. Both are arrays of PlotCase.
 * Wide. */

typedef enum {
  RUN_MEASURE_SCORES, /* the combined scores of 21, 18 and 13 */
  RUN_MEASURE_READS,
  RUN_MEASURE_FETAL_FRACTION,
  N_RUN_MEASURES
} RunMeasure;

Plot *plot_run (const GArray *run, const GArray *history, RunMeasure measure);

/* One figure per run, lot or instrument, in the order given, with the median of them all. */

typedef struct {
  const char *name;
  double value;
  double low, high; /* an interval round it; NAN for none */
} TrendPoint;

/* `group` is what the points are ("Run"), and `measure` what is plotted, with its format. */
Plot *plot_trend (const char *group, PlotScale measure, const TrendPoint *points, int n);

/* For a patient: the chance as chance_text() words it, as one person among N or as so many among 100. NULL
 * for NAN. About 2 by 1. */
Plot *plot_icon_array (const char *title, double chance);
