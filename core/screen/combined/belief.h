/* What is believed of a fetal fraction, or of a dosage, as weights on a geometric grid from 0.1% to 70%. */
#pragma once

#include <glib.h>

#define N_FRACTIONS 240

typedef struct {
  double p[N_FRACTIONS];
} Belief;

/* The grid's points. */
const double *belief_fractions (void);

/* Scales the weights to sum to 1, and returns their sum as it was. */
double belief_normalise (Belief *belief);
Belief belief_times (const Belief *a, const Belief *b);

/* These take a normalised belief. */
double belief_mean (const Belief *belief);
double belief_sd (const Belief *belief);
double belief_quantile (const Belief *belief, double p);

/* Part of the placental DNA, and its chance. A list ends with a chance of 0. */
typedef struct {
  double share, chance;
} Share;

/* The belief about the fraction times one of the shares. */
Belief belief_shared (const Belief *belief, const Share *shares);

double normal_density (double x, double sd);
double normal_below (double z);

/* The density of a measurement's error. Real data stray further than their SD says now and then, so a share
 * `stray` of it is `wider` times as wide. */
double error_density (double error, double sd, double stray, double wider);
