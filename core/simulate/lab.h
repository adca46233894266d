/* Inside the simulator: what all samples of a laboratory share. */
#pragma once

#include "simulate/simulate.h"

#define N_RUN_FACTORS 3

/* Each array has one value per bin. */
struct SimLab {
  SimLabOptions options;
  GcTrack gc;
  float *coverage;   /* relative reads from two copies; 0 in a gap */
  float *background; /* relative reads that land on Y without a Y chromosome */
  float *placenta; /* how far the placenta's coverage is from the mother's, with a mean of 0 per chromosome */
  float *scatter;  /* SD of log coverage between samples, beyond counting noise */
  float *run_factors[N_RUN_FACTORS];
  float *other_protocol;
};

/* In bp. */
int sim_centromere (Build build, int chrom);
