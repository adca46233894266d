/* How the laboratory is doing. */
#pragma once

#include "input/clinical.h"
#include "workflow/session.h"

typedef enum {
  TREND_BY_RUN,
  TREND_BY_LOT,
  TREND_BY_INSTRUMENT,
  N_TREND_GROUPS
} TrendGroup;

/* Rates are over analysed cases, on what each patient asked for. */
typedef struct {
  char *name; /* "" for the cases that have none */
  gint64 first_imported;
  int n_cases, n_analysed, n_signed;
  double median_reads, median_fetal_fraction;
  double no_call_rate, grey_rate, positive_rate;
  double median_hours_to_sign;
} TrendRow;

/* TrendRow, oldest first. */
GPtrArray *trends_list (Session *session, TrendGroup group, GError **error);

/* `hits` of `n`, with a 95% interval. NAN when `n` is 0. */
typedef struct {
  int hits, n;
  double value, low, high;
} Rate;

/* Each pregnancy counts once, by its latest current report. */
typedef struct {
  int condition;
  Rate sensitivity, specificity, ppv, npv; /* among low-risk and high-risk results with an outcome */
  int unresolved, unresolved_affected;     /* grey or no result, with an outcome */
  Rate follow_up, follow_up_high_risk;     /* results that have an outcome */
} Performance;

/* Performance, for 21, 18 and 13 and then any other condition with a high-risk result or an affected outcome.
 */
GPtrArray *performance_list (Session *session, GError **error);
