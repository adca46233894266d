#include "screen/reference.h"

#include "base/i18n.h"
#include "screen/combined/model.h"
#include "screen/combined/residuals.h"

#define FACTOR_WINDOW 1000000
#define MOST_MEMBERS 10000000

Grid
factor_grid (const Grid *bins)
{
  Grid profile = profile_grid (bins);
  return grid_coarsen (&profile, FACTOR_WINDOW);
}

gboolean
filters_agree (const CountFilters *a, const CountFilters *b)
{
  return !a->known || !b->known ||
         (a->min_mapq == b->min_mapq && a->duplicates_removed == b->duplicates_removed);
}

gboolean
fits_poorly (const Reference *reference, double dispersion, double misfit)
{
  return !(misfit <= MOST_MISFIT && dispersion <= MOST_DISPERSION * reference->dispersion);
}

static void
member_describe (Record *r, Member *member)
{
  record_string (r, "sample_id", &member->sample_id);
  record_require (r, "sample_id", member->sample_id != NULL);
  record_enum (r, "role", &member->role, N_SAMPLE_ROLES);
  record_enum (r, "state", &member->state, N_MEMBER_STATES);
  record_int (r, "fetuses", &member->fetuses, 0, G_MAXINT);
  record_double (r, "reads", &member->reads);
  record_double (r, "ffy", &member->ffy);
  record_double (r, "ffx", &member->ffx);
  record_double (r, "preface", &member->preface);
  record_double (r, "size", &member->size);
  record_fixed_doubles (r, "z", member->z, N_AUTOSOMES);
}

static void
check_describe (Record *r, EstimatorCheck *check)
{
  record_string (r, "name", &check->name);
  record_require (r, "name", check->name != NULL);
  record_bool (r, "chosen", &check->chosen);
  record_double (r, "r", &check->r);
  record_double (r, "mean_error", &check->mean_error);
  record_int (r, "n", &check->n, 0, MOST_MEMBERS);
  record_floats (r, "truth", &check->truth, check->n);
  record_floats (r, "predicted", &check->predicted, check->n);
}

static void
summary_describe (Record *r, ReferenceSummary *summary)
{
  record_struct (r, "grid", &summary->grid, grid_describe);
  record_struct (r, "settings", &summary->settings, settings_describe);
  record_int (r, "notes", &summary->notes, 0, (1 << N_NOTES) - 1);
  record_structs (r, "members", &summary->members, &summary->n_members, member_describe);
  record_int (r, "n_controls", &summary->n_controls, 0, MOST_MEMBERS);
  record_int (r, "n_training", &summary->n_training, 0, MOST_MEMBERS);
  record_double (r, "median_reads", &summary->median_reads);
  record_fixed_doubles (r, "dosage_sd", summary->dosage_sd, N_AUTOSOMES);
  record_bool (r, "both_sexes", &summary->measures_both_sexes);
  record_structs (r, "estimators", &summary->estimators, &summary->n_estimators, check_describe);
  record_struct (r, "twin_ratio", &summary->twin_ratio, mixture_describe);
  record_struct (r, "density1", &summary->density1, mixture_describe);
  record_struct (r, "density2", &summary->density2, mixture_describe);
  record_struct (r, "published", &summary->published, published_summary_describe);
}

/* The models index one another's arrays, so a stored reference must have grids that fit together. */
static gboolean
is_consistent (const Reference *reference)
{
  const Grid *bins = &reference->baseline.grid;
  if (bins->bin_size < MIN_BIN_SIZE)
    return FALSE;
  Grid windows = factor_grid (bins);
  const Preface *preface = reference->estimators.preface, *linear = reference->estimators.linear;
  int n_features = signals_n_features (&reference->baseline);
  return grid_equal (&windows, &reference->factors.grid) && grid_equal (bins, &reference->sex_dosage.grid) &&
         grid_equal (&reference->summary.grid, &reference->sex_dosage.fine) && reference->published &&
         (!preface || preface->p == n_features) && (!linear || linear->p == n_features);
}

static void
reference_describe (Record *r, Reference *reference)
{
  record_struct (r, "summary", &reference->summary, summary_describe);
  record_bool (r, "filters_known", &reference->filters.known);
  record_int (r, "min_mapq", &reference->filters.min_mapq, 0, G_MAXINT);
  record_bool (r, "duplicates_removed", &reference->filters.duplicates_removed);
  record_double (r, "dispersion", &reference->dispersion);
  record_struct (r, "baseline", &reference->baseline, baseline_describe);
  record_struct (r, "factors", &reference->factors, factors_describe);
  record_struct (r, "noise", &reference->noise, noise_describe);
  record_struct (r, "sex_dosage", &reference->sex_dosage, sex_dosage_describe);
  record_struct (r, "estimators", &reference->estimators, estimators_describe);
  record_struct (r, "prior", &reference->prior, fraction_prior_describe);
  published_record (r, "published", &reference->published);
  if (record_is_loading (r))
    record_require (r, "grids", is_consistent (reference));
}

const ReferenceSummary *
reference_summary (const Reference *reference)
{
  return &reference->summary;
}

void
reference_free (Reference *reference)
{
  record_free (RECORD_DESCRIBE (reference_describe), reference);
}

GBytes *
reference_pack (const Reference *reference)
{
  return record_save (RECORD_DESCRIBE (reference_describe), reference);
}

Reference *
reference_unpack (GBytes *bytes, GError **error)
{
  return record_load (RECORD_DESCRIBE (reference_describe), sizeof (Reference), bytes, error);
}

GBytes *
reference_summary_pack (const ReferenceSummary *summary)
{
  return record_save (RECORD_DESCRIBE (summary_describe), summary);
}

ReferenceSummary *
reference_summary_unpack (GBytes *bytes, GError **error)
{
  return record_load (RECORD_DESCRIBE (summary_describe), sizeof (ReferenceSummary), bytes, error);
}

void
reference_summary_free (ReferenceSummary *summary)
{
  record_free (RECORD_DESCRIBE (summary_describe), summary);
}

const char *
member_state_label (MemberState state)
{
  static const char *const labels[N_MEMBER_STATES] = {
    [MEMBER_USED] = N_ ("Used"),
    [MEMBER_FEW_READS] = N_ ("Too few reads"),
    [MEMBER_REPEATED] = N_ ("The same reads as another sample"),
    [MEMBER_ANEUPLOID] = N_ ("Looks aneuploid"),
    [MEMBER_POOR_FIT] = N_ ("Unlike the other controls"),
    [MEMBER_OTHER_FILTERS] = N_ ("Counted with other read filters"),
    [MEMBER_SURPLUS] = N_ ("Too old: the reference is full"),
    [MEMBER_OTHER_BUILD] = N_ ("Aligned to another genome build"),
    [MEMBER_OTHER_BINS] = N_ ("Bins that do not fit the controls’"),
  };
  return _ (labels[state]);
}

const char *
reference_note_text (ReferenceNote note)
{
  static const char *const texts[N_NOTES] = {
    [NOTE_NO_GC] =
        N_ ("GC correction is off: there is no genome, and the controls’ tables hold no GC content."),
    [NOTE_GC_FROM_READS] = N_ ("The GC content comes from the controls’ own reads."),
    [NOTE_NO_Y] =
        N_ ("No usable reads lie on chromosome Y, so fetal sex and fetal fraction are not available."),
    [NOTE_SEXES_NOT_SEPARATED] =
        N_ ("Too few controls are clearly male, so fetal sex and fetal fraction are not "
            "available. Add controls of both sexes."),
    [NOTE_MALES_ONLY] = N_ ("Too few controls are female to show the zero of FFY, so it may read high, and a "
                            "sample with little Y gets no sex. Add female controls."),
    [NOTE_FEW_MALES] =
        N_ ("There are too few male pregnancies to train PREFACE. Add past samples with the role "
            "“training”."),
    [NOTE_PREFACE_NO_BETTER] =
        N_ ("PREFACE does no better than the mean on these samples, so it gives no estimate. "
            "It usually takes several hundred male pregnancies."),
    [NOTE_FEW_CONTROLS] = N_ ("There are fewer than 50 controls, so the errors are uncertain. Aim for 100."),
  };
  return _ (texts[note]);
}

const char *
estimator_label (const char *name)
{
  static const char *const labels[][2] = {
    { "network", N_ ("PREFACE, network") },
    { "linear", N_ ("PREFACE, linear model") },
    { "elastic_net", N_ ("Elastic net") },
    { "ridge", N_ ("Ridge regression") },
    { "pls", N_ ("Partial least squares") },
    { "size", N_ ("Fragment size") },
    { "ffx", N_ ("FFX") },
    { "ffy_lasso", N_ ("FFY by lasso") },
  };
  for (guint i = 0; i < G_N_ELEMENTS (labels); i++)
    if (g_str_equal (labels[i][0], name))
      return _ (labels[i][1]);
  return name;
}
