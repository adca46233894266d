/* A made-up case and its report, for a test to change. */
#pragma once

#include "report/report.h"
#include "screen/risk.h"
#include "support/support.h"

#include <math.h>

typedef struct {
  Clinical clinical;
  Analysis *analysis;
  ReportContent content;
} Example;

static inline void
example_call (Example *example, int condition, Call call, Reason reason, double log10_lr)
{
  Risk *risk = &example->analysis->risk[condition];
  *risk = (Risk){ call, reason, log10_lr };
  *risk = risk_given (risk_table_default (), example->analysis, &example->clinical, condition);
}

/* A signed low risk for everything, of a patient who asked for the basic screen. */
static inline Example *
example_new (void)
{
  Example *example = g_new0 (Example, 1);
  Clinical *clinical = &example->clinical;
  clinical_init (clinical);
  clinical->patient_id = g_strdup ("P-0042");
  clinical->patient_name = g_strdup ("Example Patient");
  clinical->date_of_birth = g_strdup ("1991-03-09");
  clinical->requester = g_strdup ("Example Antenatal Clinic");
  clinical->collected = g_strdup ("2026-05-04");
  clinical->maternal_age = 35.2;
  clinical->gestational_weeks = 12 + 3 / 7.0;
  clinical->fetuses = 1;

  Analysis *analysis = example->analysis = analysis_new ();
  analysis->fetuses = 1;
  analysis->quality = (Quality){ .pass = TRUE, .reads = 12345678, .misfit = 1.02 };
  analysis->fetal_fraction = (FetalFraction){ 0.094, 0.004, 0.095, 0.091, 0.088, NAN, NAN, NAN, TRUE };
  analysis->scores.match_qc = 1e-8;
  analysis->scores.match_qc_cutoff = 3e-8;
  analysis->sex.call = SEX_XY;
  analysis->smallest_segment = 7.4e6;
  for (int chrom = 0; chrom < N_AUTOSOMES; chrom++) {
    analysis->dosage[chrom] = (Dosage){ 0.001, 0.005, 0.001, 0.004, 1e-5, NAN };
    for (int score = 0; score < N_SCORES; score++)
      analysis->scores.chrom[chrom].z[score] = 0.25 * score - 1;
  }
  for (int condition = 0; condition < N_CONDITIONS; condition++)
    example_call (example, condition, CALL_LOW_RISK, REASON_NONE, -8);

  example->content = (ReportContent){
    .setup = { "Example Genetics Laboratory", "1 Example Road\nExampleton\nlab@example.org" },
    .result = { "S1", clinical, analysis },
    .reference = 2,
    .analysis = 7,
    .version = 1,
    .audit_hash = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08",
    .signer = "Example Geneticist",
    .issued = g_date_time_new_utc (2026, 5, 8, 14, 30, 0),
    .reference_approved = TRUE,
    .language_approved = TRUE,
  };
  return example;
}

static inline void
example_add_segment (Example *example, Segment segment)
{
  Analysis *analysis = example->analysis;
  analysis->segments = g_renew (Segment, analysis->segments, analysis->n_segments + 1);
  analysis->segments[analysis->n_segments++] = segment;
}

static inline void
example_free (Example *example)
{
  clinical_clear (&example->clinical);
  analysis_free (example->analysis);
  g_date_time_unref (example->content.issued);
  g_free (example);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Example, example_free)

/* What a program prints. It must succeed. */
static inline char *
output_of (const char *const *arguments)
{
  char *output = NULL;
  g_autofree char *complaints = NULL;
  int status;
  g_assert_true (g_spawn_sync (NULL, (char **) arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output,
                               &complaints, &status, NULL));
  if (status != 0)
    g_error ("%s failed: %s%s", arguments[0], output, complaints);
  return output;
}

#define RUN(...) output_of ((const char *const[]){ __VA_ARGS__, NULL })

#define assert_has(text, part)                                                                               \
  do {                                                                                                       \
    if (!strstr (text, part))                                                                                \
      g_error ("%s: no “%s” in: %s", G_STRLOC, part, text);                                                  \
  } while (0)

#define assert_lacks(text, part) g_assert_cmpstr (strstr (text, part), ==, NULL)
