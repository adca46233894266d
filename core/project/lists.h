/* Lists that the database filters, sorts, pages and sums up. Each fills a shape's fields by name. */
#pragma once

#include "project/tables.h"

/* Folds case, accents and spacing, for the column `search` and for what is looked for in it. */
char *search_fold (const char *text);

typedef struct {
  const char *run, *search; /* may be NULL */
  int statuses;             /* bit s is set for each CaseStatus to keep */
  gboolean reported, untold, no_outcome;
  const char *order; /* columns of `cases` */
  gboolean descending;
  int offset, limit; /* a limit of 0 is none */
} CaseFilter;

int list_count_cases (Db *db, const CaseFilter *filter);

/* StoredCase. */
GPtrArray *list_cases (Db *db, const CaseFilter *filter);

/* The latest analysis of each case, newest first, with sample_id, reads and affected. */
GPtrArray *list_points (Db *db, const Shape *shape, const char *run, int limit);

/* The cases that share a run, a lot or an instrument. Rates and medians are over the analysed ones. */
typedef struct {
  const char *name;
  gint64 imported; /* the first */
  int n_cases, n_waiting, n_need_person, n_ready, n_signed;
  double median_reads, median_fetal_fraction, median_hours_to_sign;
  double no_call_rate, grey_rate, positive_rate;
  double failure_rate; /* no call on any common trisomy, whatever has been decided since */
  int n_excesses;      /* the cases that have a FetalFraction's `excess` */
  double median_excess;
} CaseGroup;

/* CaseGroup, oldest first, by the column of `cases` named `column`. With `run`, only that run's cases. */
GPtrArray *list_groups (Db *db, const char *column, const char *run);

/* The values of a column of `cases` in a run, separated by commas; NULL if there are none. */
char *list_run_values (Db *db, const char *column, const char *run);

typedef struct {
  gint64 id, analysis;
  const char *sample_id, *run;
  SampleRole role;
  double reads;
  int expected;
  CallSets calls;
  gint64 last_release; /* of any run, before it was refiled; or 0 */
} ControlSample;

/* ControlSample: the run controls and no-template controls of a run or (with NULL) of all. */
GPtrArray *list_controls (Db *db, const char *run);

/* name, n_samples, first_used, accepted, accepted_by and reason; newest first. */
GPtrArray *list_lots (Db *db, const Shape *shape);

typedef struct {
  const char *sample_id, *search; /* may be NULL */
  const char *labels; /* a JSON object with further words to search for each action; may be NULL */
  gboolean changes_only;
  gint64 from; /* if not 0, the entries from this number on, oldest first */
  int offset, limit;
} EntryFilter;

int list_count_entries (Db *db, const EntryFilter *filter);

/* The columns of `audit`, newest first. */
GPtrArray *list_entries (Db *db, const Shape *shape, const EntryFilter *filter);
