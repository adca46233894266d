#include "ui/review/summary-cards.h"

#include "plot/figures.h"
#include "ui/evidence/case-page.h"

#include <math.h>

/* The gravest call on the autosomes that the patient asked about. */
static Call
gravest_trisomy (const CaseView *view)
{
  Call gravest = CALL_LOW_RISK;
  for (int chrom = 0; chrom < N_AUTOSOMES; chrom++)
    if (view->asked & 1 << chrom)
      gravest = MAX (gravest, view->analysis->risk[chrom].call);
  return gravest;
}

static gboolean
leads (const CaseView *view, int condition)
{
  const Risk *risk = &view->analysis->risk[condition];
  Call call = risk->reason == REASON_MATERNAL ? CALL_GREY_ZONE : risk->call;
  return view->asked & 1 << condition && call > gravest_trisomy (view);
}

/* An autosome whose dosage is put down to a part of it, the mother's or the fetus's; or −1. */
static int
partly_changed (const CaseView *view)
{
  const Analysis *analysis = view->analysis;
  Call gravest = gravest_trisomy (view);
  for (int chrom = 0; chrom < N_AUTOSOMES; chrom++) {
    const Dosage *dosage = &analysis->dosage[chrom];
    gboolean maternal = fabs (dosage->unmasked_dosage - dosage->dosage) > GREY_FROM * dosage->dosage_sd;
    if (view->asked & 1 << chrom && analysis->risk[chrom].call == gravest &&
        (analysis->risk[chrom].reason == REASON_PARTIAL || (maternal && gravest == CALL_LOW_RISK)))
      return chrom;
  }
  return -1;
}

Plot *
ui_overview_plot (const CaseView *view)
{
  const Analysis *analysis = view->analysis;
  PlotSubject subject = { view->sample_id, analysis };
  Plot *plot = NULL;
  if (analysis_suggests_tumour (analysis))
    plot = plot_genome (view->profile, analysis);
  else if (leads (view, CONDITION_SEGMENTS))
    plot = plot_chromosome (view->profile, analysis, ui_strongest_segment_chromosome (analysis));
  else if (leads (view, CONDITION_SEX))
    plot = plot_sex_pair (&subject, SEX_PAIR_FFY_FFX);
  else if (partly_changed (view) >= 0)
    plot = plot_chromosome (view->profile, analysis, partly_changed (view));
  return plot ? plot : plot_dosages (&subject);
}
