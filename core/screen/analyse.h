/* Scores one sample against a reference and makes its calls. */
#pragma once

#include "screen/profile.h"
#include "screen/reference.h"
#include "screen/risk.h"

#define MIN_READS 1e6

/* The part of a laboratory's policy that bears on a call. */
typedef struct {
  double min_fetal_fraction; /* a fixed floor; 0 for none */
  const RiskTable *risks;    /* NULL for the default */
} CallPolicy;

/* Thread-safe, and never fails: a sample that cannot be scored gets no-calls with the reason. `policy` and
 * `profile` may be NULL; `*profile` is NULL if there is none. The caller keeps a member of the reference away
 * from it. */
Analysis *analyse (const Reference *reference, const Counts *counts, const Clinical *clinical,
                   const CallPolicy *policy, Profile **profile);
