#include "screen/analysis.h"

#include <math.h>

static void
risk_describe (Record *r, Risk *risk)
{
  record_enum (r, "call", &risk->call, N_CALLS);
  record_enum (r, "reason", &risk->reason, N_REASONS);
  record_double (r, "log10_lr", &risk->log10_lr);
  record_enum (r, "prior_source", &risk->prior_source, N_PRIOR_SOURCES);
  record_double (r, "prior", &risk->prior);
  record_double (r, "posterior", &risk->posterior);
  record_double (r, "ppv", &risk->ppv);
  record_double (r, "npv", &risk->npv);
}

static void
dosage_describe (Record *r, Dosage *dosage)
{
  record_double (r, "dosage", &dosage->dosage);
  record_double (r, "sd", &dosage->dosage_sd);
  record_double (r, "unmasked", &dosage->unmasked_dosage);
  record_double (r, "counting_sd", &dosage->counting_sd);
  record_double (r, "miss_chance", &dosage->miss_chance);
  record_double (r, "xu_posterior", &dosage->xu_posterior);
}

static void
fetal_fraction_describe (Record *r, FetalFraction *fraction)
{
  record_double (r, "used", &fraction->used);
  record_double (r, "sd", &fraction->sd);
  record_double (r, "ffy", &fraction->ffy);
  record_double (r, "ffx", &fraction->ffx);
  record_double (r, "preface", &fraction->preface);
  record_double (r, "size", &fraction->size);
  record_double (r, "ffy_sd", &fraction->ffy_sd);
  record_double (r, "ffx_sd", &fraction->ffx_sd);
  record_double (r, "excess", &fraction->excess);
  record_bool (r, "both_sexes", &fraction->measured_for_both_sexes);
}

static void
sex_describe (Record *r, Sex *sex)
{
  record_enum (r, "call", &sex->call, N_SEX_CALLS);
  record_enum (r, "reason", &sex->reason, N_REASONS);
  record_double (r, "probability", &sex->probability);
  record_bool (r, "maternal_x", &sex->maternal_x);
  record_double (r, "twin_ratio", &sex->twin_ratio);
  record_double (r, "density1", &sex->density1);
  record_double (r, "density2", &sex->density2);
  record_bool (r, "density2_outlier", &sex->density2_outlier);
}

static void
segment_describe (Record *r, Segment *segment)
{
  record_enum (r, "chrom", &segment->chrom, N_CHROMS);
  record_int (r, "start", &segment->start, 0, G_MAXINT);
  record_int (r, "end", &segment->end, 0, G_MAXINT);
  record_require (r, "end", segment->end >= segment->start);
  record_double (r, "log2_ratio", &segment->log2_ratio);
  record_double (r, "z", &segment->z);
  record_enum (r, "origin", &segment->origin, N_ORIGINS);
}

static void
region_describe (Record *r, RegionResult *region)
{
  record_string (r, "name", &region->name);
  record_require (r, "name", region->name != NULL);
  record_bool (r, "assessable", &region->assessable);
  record_double (r, "z", &region->z);
}

static void
quality_describe (Record *r, Quality *quality)
{
  record_bool (r, "pass", &quality->pass);
  record_int (r, "reasons", &quality->reasons, 0, (1 << N_REASONS) - 1);
  record_double (r, "reads", &quality->reads);
  record_double (r, "misfit", &quality->misfit);
  record_int (r, "bin_size", &quality->bin_size, 0, G_MAXINT);
  record_bool (r, "stranded", &quality->stranded);
  record_bool (r, "paired", &quality->paired);
}

static void
analysis_describe (Record *r, Analysis *analysis)
{
  record_enum (r, "build", &analysis->build, N_BUILDS);
  record_int (r, "fetuses", &analysis->fetuses, 0, G_MAXINT);
  record_struct (r, "quality", &analysis->quality, quality_describe);
  record_struct (r, "fetal_fraction", &analysis->fetal_fraction, fetal_fraction_describe);
  record_struct (r, "sex", &analysis->sex, sex_describe);
  record_fixed_structs (r, "risk", analysis->risk, N_CONDITIONS, risk_describe);
  record_fixed_structs (r, "dosage", analysis->dosage, N_AUTOSOMES, dosage_describe);
  record_struct (r, "scores", &analysis->scores, scores_describe);
  record_structs (r, "segments", &analysis->segments, &analysis->n_segments, segment_describe);
  record_double (r, "smallest_segment", &analysis->smallest_segment);
  record_structs (r, "regions", &analysis->regions, &analysis->n_regions, region_describe);
}

Analysis *
analysis_new (void)
{
  Analysis *analysis = g_new (Analysis, 1);
  *analysis = (Analysis){
    .fetuses = 1,
    .quality = { .reads = NAN, .misfit = NAN },
    .fetal_fraction = { NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, .excess = NAN },
    .sex = { .probability = NAN, .twin_ratio = NAN, .density1 = NAN, .density2 = NAN },
    .smallest_segment = NAN,
  };
  for (int condition = 0; condition < N_CONDITIONS; condition++)
    analysis->risk[condition] =
        (Risk){ .log10_lr = NAN, .prior = NAN, .posterior = NAN, .ppv = NAN, .npv = NAN };
  for (int chrom = 0; chrom < N_AUTOSOMES; chrom++)
    analysis->dosage[chrom] = (Dosage){ NAN, NAN, NAN, NAN, NAN, NAN };
  scores_init (&analysis->scores);
  return analysis;
}

void
analysis_free (Analysis *analysis)
{
  record_free (RECORD_DESCRIBE (analysis_describe), analysis);
}

GBytes *
analysis_pack (const Analysis *analysis)
{
  return record_save (RECORD_DESCRIBE (analysis_describe), analysis);
}

Analysis *
analysis_unpack (GBytes *bytes, GError **error)
{
  return record_load (RECORD_DESCRIBE (analysis_describe), sizeof (Analysis), bytes, error);
}

gboolean
analysis_suggests_tumour (const Analysis *analysis)
{
  return (analysis->quality.reasons & 1 << REASON_TUMOUR_PATTERN) != 0;
}
