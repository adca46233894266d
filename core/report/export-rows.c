#include "report/export-rows.h"

#include "base/i18n.h"
#include "report/csv.h"
#include "report/decimal.h"
#include "report/wording.h"
#include "screen/names.h"

#include <math.h>

static void
write_quality (Fields *fields, const Analysis *analysis)
{
  const char *reasons[N_REASONS + 1] = { NULL };
  for (int reason = 0, n = 0; reason < N_REASONS; reason++)
    if (analysis->quality.reasons & 1 << reason)
      reasons[n++] = reason_key (reason);

  fields_open (fields, "qc", '{');
  field_bool (fields, "pass", analysis->quality.pass);
  field_texts (fields, "reasons", reasons);
  field_number (fields, "reads", round (analysis->quality.reads));
  field_number (fields, "match_qc", analysis->scores.match_qc);
  field_number (fields, "match_qc_cutoff", analysis->scores.match_qc_cutoff);
  fields_close (fields, '}');
}

static void
write_fetal_fraction_and_sex (Fields *fields, const CaseResult *result)
{
  const FetalFraction *fraction = &result->analysis->fetal_fraction;
  fields_open (fields, "fetal_fraction", '{');
  field_number (fields, "used", result->sex_locked ? result_fetal_fraction (result) : fraction->used);
  /* The error tells the sex, and so does any one estimate beside the one used. */
  if (!result->sex_locked) {
    field_number (fields, "sd", fraction->sd);
    field_number (fields, "ffy", fraction->ffy);
    field_number (fields, "ffx", fraction->ffx);
    field_number (fields, "preface", fraction->preface);
    field_number (fields, "size", fraction->size);
  }
  fields_close (fields, '}');

  if (!result->sex_locked) {
    fields_open (fields, "sex", '{');
    field_text (fields, "call", sex_key (result->analysis->sex.call));
    fields_close (fields, '}');
  }
}

static void
write_chromosome (Fields *fields, const CaseResult *result, int chrom)
{
  const Risk *risk = &result->analysis->risk[chrom];
  const ChromScores *scores = &result->analysis->scores.chrom[chrom];
  const Dosage *dosage = &result->analysis->dosage[chrom];
  const Verdict *verdict = &result->verdicts[chrom];

  fields_open (fields, chrom_name (chrom), '{');
  field_text (fields, "call", call_key (risk->call));
  field_text (fields, "decision", verdict->decided ? call_key (verdict->call) : NULL);
  field_number (fields, "z", scores->z[SCORE_Z]);
  field_number (fields, "mad_z", scores->z[SCORE_MAD_Z]);
  field_number (fields, "ncv", scores->z[SCORE_NCV]);
  field_numbers (fields, "rbz", &scores->z[SCORE_RBZ], N_RBZ);
  field_number (fields, "adavar", scores->z[SCORE_ADAVAR]);
  field_number (fields, "svm_probability", scores->svm_probability);
  field_number (fields, "log10_bf", scores->log10_bf);
  field_number (fields, "dosage", dosage->dosage);
  field_number (fields, "dosage_sd", dosage->dosage_sd);
  field_number (fields, "log10_lr", risk->log10_lr);
  field_number (fields, "prior", risk->prior);
  field_number (fields, "posterior", risk->posterior);
  field_number (fields, "ppv", risk->ppv);
  field_number (fields, "npv", risk->npv);
  fields_close (fields, '}');
}

static void
write_segment (Fields *fields, const Segment *segment)
{
  fields_open (fields, NULL, '{');
  field_text (fields, "chrom", chrom_name (segment->chrom));
  field_number (fields, "start", segment->start);
  field_number (fields, "end", segment->end);
  field_number (fields, "log2_ratio", segment->log2_ratio);
  field_number (fields, "z", segment->z);
  field_text (fields, "origin", origin_key (segment->origin));
  fields_close (fields, '}');
}

/* An array in JSON, and one cell in a table. */
static void
write_segments (Fields *fields, const CaseResult *result)
{
  g_autoptr (GString) cell = g_string_new (NULL);
  fields_open (fields, "segments", '[');
  for (int i = 0; i < result->analysis->n_segments; i++) {
    const Segment *segment = &result->analysis->segments[i];
    if (result->sex_locked && segment->chrom >= N_AUTOSOMES)
      continue;
    if (fields->mode == FIELDS_JSON)
      write_segment (fields, segment);
    else
      g_string_append_printf (cell, "%schr%s:%d-%d:%s:%s", cell->len ? " " : "", chrom_name (segment->chrom),
                              segment->start, segment->end, segment->log2_ratio > 0 ? "gain" : "loss",
                              origin_key (segment->origin));
  }
  fields_close (fields, ']');
  if (fields->mode != FIELDS_JSON)
    field_text (fields, "segments", cell->str);
}

void
export_record (Fields *fields, const ExportCase *item)
{
  fields_open (fields, NULL, '{');
  field_text (fields, "sample_id", item->result.sample_id);
  field_number (fields, "reference", item->reference);
  field_number (fields, "analysis", item->analysis);
  field_text (fields, "status", item->status);
  field_texts (fields, "flags", item->flags);
  write_quality (fields, item->result.analysis);
  write_fetal_fraction_and_sex (fields, &item->result);
  fields_open (fields, "chromosomes", '{');
  for (int chrom = 0; chrom < N_AUTOSOMES; chrom++)
    write_chromosome (fields, &item->result, chrom);
  fields_close (fields, '}');
  write_segments (fields, &item->result);
  fields_close (fields, '}');
}

static void
write_chance (Fields *fields, const char *name, double chance)
{
  g_autofree char *text = chance_text (chance);
  field_text (fields, name, text);
}

void
export_lis_row (Fields *fields, const ExportCase *item, const Finding *finding)
{
  static const char *const remedies[N_REMEDIES] = { NULL, "resequence", "redraw", "refer" };
  g_auto (LanguageScope) english = language_use (NULL);
  const CaseResult *result = &item->result;
  const Clinical *clinical = result->clinical;
  gboolean unresolved = finding_is_unresolved (finding);
  g_autofree char *detail = finding_detail (result, finding);
  SexCall sex = result_sex (result);

  field_text (fields, "sample_id", result->sample_id);
  field_text (fields, "patient_id", clinical->patient_id);
  field_text (fields, "patient_name", clinical->patient_name);
  field_text (fields, "date_of_birth", clinical->date_of_birth);
  field_text (fields, "collected", clinical->collected);
  field_text (fields, "condition", condition_key (finding->condition));
  field_text (fields, "result", call_key (finding->call));
  field_text (fields, "detail", detail);
  field_text (fields, "next_step", unresolved ? remedies[result_remedy (result)] : NULL);
  write_chance (fields, "chance_before", finding->before);
  write_chance (fields, "chance_after", finding->after);
  field_bool (fields, "overridden", finding->overridden);
  field_number (fields, "fetal_fraction", round (result_fetal_fraction (result) * 1000) / 1000);
  field_text (fields, "fetal_sex", sex == SEX_NO_CALL ? NULL : sex_key (sex));
  field_number (fields, "report_version", item->report_version);
  field_text (fields, "signed_by", item->signer);
  field_text (fields, "signed_at", item->signed_at);
  field_bool (fields, "validated", item->validated);
  field_bool (fields, "simulated", item->simulated);
}

const char export_multiqc_header[] =
    "# id: 'chorion'\n"
    "# section_name: 'Chorion'\n"
    "# description: 'Quality of each NIPT sample. Match QC is given as a share of its cut-off.'\n"
    "# plot_type: 'table'\n"
    "Sample\tQC\tReads (M)\tFetal fraction (%)\tMisfit\tMatch QC\n";

void
export_multiqc_row (GString *out, const ExportCase *item)
{
  const Analysis *analysis = item->result.analysis;
  double fraction =
      item->result.sex_locked ? result_fetal_fraction (&item->result) : analysis->fetal_fraction.used;
  double values[] = { analysis->quality.reads / 1e6, fraction * 100, analysis->quality.misfit,
                      analysis->scores.match_qc / analysis->scores.match_qc_cutoff };
  tsv_text (out, item->result.sample_id);
  g_string_append (out, analysis->quality.pass ? "\tpass" : "\tfail");
  for (gsize i = 0; i < G_N_ELEMENTS (values); i++) {
    g_string_append_c (out, '\t');
    if (isfinite (values[i]))
      decimal_append (out, values[i]);
    else
      g_string_append (out, "NA");
  }
  g_string_append_c (out, '\n');
}
