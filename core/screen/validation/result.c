/* A validation's names, rates and stored form. */
#include "screen/validation/validation.h"

#include "base/i18n.h"

#define MAX_COUNT 100000000

const double validation_dosages[N_DOSAGES] = { 0.01, 0.015, 0.02, 0.03, 0.04, 0.06, 0.08, 0.12 };

static const char *const method_labels[N_METHODS] = {
  [METHOD_COMBINED] = N_ ("Combined call"),
  [METHOD_Z] = "Z",
  [METHOD_MAD_Z] = "MAD-Z",
  [METHOD_NCV] = "NCV",
  [METHOD_RBZ] = "RBZ",
  [METHOD_FIXVAR] = "FIXVAR",
  [METHOD_ADAVAR] = "ADAVAR",
  [METHOD_BAYES] = N_ ("Bayes factor"),
  [METHOD_SVM] = "SVM",
  [METHOD_LDA] = "LDA",
  [METHOD_QDA] = "QDA",
  [METHOD_TREE] = N_ ("Decision tree"),
  [METHOD_NETWORK] = N_ ("Neural network"),
};

static const struct {
  GcCorrection gc;
  gboolean chi2;
  const char *label;
} corrections[N_CORRECTIONS] = {
  { GC_NONE, FALSE, N_ ("No correction") }, { GC_NONE, TRUE, "χ²VR" },
  { GC_BIN, FALSE, N_ ("Bin GC") },         { GC_BIN, TRUE, N_ ("Bin GC and χ²VR") },
  { GC_LOESS, FALSE, N_ ("LOESS GC") },     { GC_LOESS, TRUE, N_ ("LOESS GC and χ²VR") },
};

const char *
method_label (Method method)
{
  return _ (method_labels[method]);
}

const char *
correction_label (int correction)
{
  return _ (corrections[correction].label);
}

char *
depth_label (const Validation *validation, int depth)
{
  g_autofree char *millions = number_text (validation->depth[depth] / 1e6, 1);
  return g_strdup_printf (_ ("%s million reads"), millions);
}

JohanssonOptions
correction_options (int correction, JohanssonOptions others)
{
  others.gc = corrections[correction].gc;
  others.chi2 = corrections[correction].chi2;
  return others;
}

int
variant_of (Method method, int correction)
{
  return N_METHODS + correction * N_CORRECTED_METHODS + (int) method - METHOD_Z;
}

int
tally_total (const Tally *tally)
{
  int total = 0;
  for (int call = 0; call < N_CALLS; call++)
    total += tally->calls[call];
  return total;
}

int
tally_resolved (const Tally *tally)
{
  return tally->calls[CALL_HIGH_RISK] + tally->calls[CALL_LOW_RISK];
}

static void
record_tallies (Record *record, const char *name, Tally *tallies, int n)
{
  record_fixed_ints (record, name, (int *) tallies, n * N_CALLS, 0, MAX_COUNT);
}

static void
depth_describe (Record *record, DepthPerformance *at)
{
  record_tallies (record, "controls", &at->controls, 1);
  record_double (record, "spread", &at->spread);
  record_tallies (record, "series", at->series, N_DOSAGES);
  record_double (record, "limit", &at->limit.dosage);
  record_double (record, "limit_low", &at->limit.low);
  record_double (record, "limit_high", &at->limit.high);
  record_double (record, "limit_over", &at->limit.over);
  record_double (record, "limit_under", &at->limit.under);
}

static void
performance_describe (Record *record, Performance *performance)
{
  record_double (record, "cv", &performance->cv);
  record_fixed_structs (record, "at", performance->at, N_DEPTHS, depth_describe);
  record_tallies (record, "spike_ins", &performance->spike_ins, 1);
  record_tallies (record, "affected", &performance->affected, 1);
  record_tallies (record, "unaffected", &performance->unaffected, 1);
}

static void
point_describe (Record *record, BoundaryPoint *point)
{
  record_double (record, "z1", &point->z1);
  record_double (record, "z3", &point->z3);
  record_bool (record, "trisomy", &point->trisomy);
}

static void
boundaries_describe (Record *record, Boundaries *boundaries)
{
  record_structs (record, "points", &boundaries->points, &boundaries->n_points, point_describe);
  record_double (record, "z3_offset", &boundaries->z3_offset);
  record_floats (record, "probability", &boundaries->probability, N_LEARNERS * BOUNDARY_SIDE * BOUNDARY_SIDE);
}

static void
validation_describe (Record *record, Validation *validation)
{
  record_int (record, "n_folds", &validation->n_folds, 0, MAX_COUNT);
  record_int (record, "n_controls", &validation->n_controls, 0, MAX_COUNT);
  record_int (record, "n_left_out", &validation->n_left_out, 0, MAX_COUNT);
  record_int (record, "n_known", &validation->n_known, 0, MAX_COUNT);
  record_int (record, "n_assumed_fractions", &validation->n_assumed_fractions, 0, MAX_COUNT);
  record_fixed_doubles (record, "depth", validation->depth, N_DEPTHS);
  record_fixed_structs (record, "of", (Performance *) validation->of, N_COMMON * N_VARIANTS,
                        performance_describe);
  record_fixed_structs (record, "boundaries", validation->boundaries, N_COMMON, boundaries_describe);
  record_double (record, "lowest_fraction", &validation->lowest_fraction);
  record_double (record, "median_fraction", &validation->median_fraction);
  record_double (record, "highest_fraction", &validation->highest_fraction);
  record_double (record, "min_fetal_fraction", &validation->min_fetal_fraction);
}

GBytes *
validation_pack (const Validation *validation)
{
  return record_save (RECORD_DESCRIBE (validation_describe), validation);
}

Validation *
validation_unpack (GBytes *bytes, GError **error)
{
  return record_load (RECORD_DESCRIBE (validation_describe), sizeof (Validation), bytes, error);
}

void
validation_free (Validation *validation)
{
  record_free (RECORD_DESCRIBE (validation_describe), validation);
}
