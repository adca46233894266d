#include "plot/cases.h"

static void
plot_case_clear (gpointer data)
{
  g_free (((PlotCase *) data)->sample_id);
}

GArray *
plot_cases_new (void)
{
  GArray *cases = g_array_new (FALSE, TRUE, sizeof (PlotCase));
  g_array_set_clear_func (cases, plot_case_clear);
  return cases;
}

void
plot_cases_add (GArray *cases, const char *sample_id, const Analysis *analysis, const Outcome *outcome)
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
