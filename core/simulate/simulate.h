/* A made-up laboratory and its samples, for the demo and the tests. Nothing here is measured: the genome has
 * the right chromosome lengths and gaps, and everything else is drawn from the seed. */
#pragma once

#include "genome/gc-track.h"
#include "simulate/spike.h"

typedef struct {
  Grid grid;
  guint64 seed;
  gboolean stranded;
  gboolean paired;  /* adds short fragments and the size histogram */
  gboolean read_gc; /* adds the GC of the reads themselves, as counting alignments does */
  double bias;      /* strength of the GC and run effects; 0 stands for the usual 1 */
} SimLabOptions;

/* Read-only once made, so threads can share it. */
typedef struct SimLab SimLab;

SimLab *sim_lab_new (const SimLabOptions *options);
void sim_lab_free (SimLab *lab);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SimLab, sim_lab_free)

/* The laboratory owns it. */
const GcTrack *sim_lab_gc (const SimLab *lab);

typedef enum {
  SIM_PREGNANCY,
  SIM_ADULT_MALE,
  SIM_NO_TEMPLATE, /* `reads` stray reads */
} SimKind;

/* Zero is the ordinary value of every field but `reads` and `fetal_fraction`:
 *
 *   SimSample down = { .seed = 7, .reads = 12e6, .fetal_fraction = 0.1, .fetus = "XY,+21" };
 */
typedef struct {
  guint64 seed;
  SimKind kind;
  int run;               /* samples of one run share part of their biases */
  double reads;          /* autosomal, on average */
  double fetal_fraction; /* of both twins together */
  const char *fetus;     /* "XX" (or NULL), "XY", "X", "XXY" and so on, then any trisomies: "XX,+18" */
  const char *twin;      /* likewise; NULL for a singleton */
  double twin_share;     /* the second twin's part of the fetal fraction; 0 stands for a half */
  double mosaic_share;   /* the part of the placenta that has the trisomy; 0 stands for all */
  /* Here `dosage` is copies gained or lost by the first fetus or by the mother: 1, −1, or 0 for none. */
  Spike fetal_segment, maternal_segment;
  double maternal_x_loss; /* the share of the mother's cells with one X */
  double tumour_fraction; /* the share of the plasma from a tumour with many gains and losses */
  gboolean other_protocol;
} SimSample;

/* New counts. The same description always gives the same counts. */
Counts *sim_sample (const SimLab *lab, const SimSample *sample);

/* A euploid singleton of either sex, with a fetal fraction (mean 11%, SD 5%) and a depth (around `reads`) as
 * they vary in a clinic. Consecutive seeds fill runs of 24. */
SimSample sim_typical (guint64 seed, double reads);
