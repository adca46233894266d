/* The laboratory's other cases, as the figures need them: a few numbers each. NAN is "not computed". */
#pragma once

#include "screen/analysis.h"

/* More would only blot the figure: pass the newest. */
#define MAX_PLOT_CASES 2000

typedef struct {
  char *sample_id;
  Outcome outcome;
  int fetuses;
  SexCall sex;
  float reads, fetal_fraction, ffy, ffx, preface;
  float dosage[N_AUTOSOMES], dosage_sd[N_AUTOSOMES];
  guint8 call[N_AUTOSOMES]; /* each a Call */
} PlotCase;

/* A GArray of PlotCase that frees their IDs. Wherever a figure takes one, NULL is an empty one. */
GArray *plot_cases_new (void);
