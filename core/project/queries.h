/* The questions that take more than one table or column. Those that take a Shape fill whichever of its fields
 * the query has, by name. */
#pragma once

#include "project/tables.h"

/* People */

/* StoredUser: the latest version of each, by login. */
GPtrArray *query_users (Db *db);

/* StoredComment: each user's latest on a sample, if it is not empty, oldest first. */
GPtrArray *query_comments (Db *db, const Shape *shape, gint64 sample);

/* Samples */

int query_count_role (Db *db, SampleRole role);

/* The first sample that has a build, or NULL. */
StoredSample *query_first_sample (Db *db);

/* Controls, training samples and males that no reference has been offered, and samples refiled into or out of
 * those roles since the newest. */
int query_count_untrained (Db *db);

/* StoredCase: a pregnancy's samples in the order in which they were taken, as far as that is known. */
GPtrArray *query_pregnancy (Db *db, gint64 pregnancy);

/* As gint64: the pregnancies that have a case of this lot. */
GArray *query_pregnancies_of_lot (Db *db, const char *lot);

/* Raises or lowers `flag` in the routine rows of `cases` whose analysis could not measure the fetal fraction
 * for both sexes. Returns the other pregnancies with such an analysis, which must be worked out afresh. */
GArray *query_apply_unmeasured (Db *db, int flag, gboolean raised);

/* After the lock on sex has changed, brings the routine rows of `cases` up to date. Returns the pregnancies
 * whose calls, flags or status may depend on it, which must be worked out afresh. */
GArray *query_apply_sex_lock (Db *db, gboolean locked);

/* StoredListedControl: those of a run that the project lacks. */
GPtrArray *query_missing_controls (Db *db, const char *run);

/* The newest version of the policy that changed something that an analysis uses, or 0. */
gint64 query_policy_for_calls (Db *db);

/* StoredCase: the cases of a run or (with NULL) of all, oldest first. */
GPtrArray *query_cases (Db *db, const char *run);

/* StoredCase: the samples that may enter a reference or validate one, oldest first. */
GPtrArray *query_cohort (Db *db);

/* StoredCase: unsigned, undecided cases and run controls that lack an analysis under the active reference and
 * the present policy, and could have one. */
GPtrArray *query_waiting (Db *db);
int query_count_waiting (Db *db);

/* References */

/* StoredReference's columns, with active, approved and approved_by; newest first. */
GPtrArray *query_references (Db *db, const Shape *shape);
gboolean query_is_approved (Db *db, int reference);

/* Whether the reference used these reads, under whatever sample ID; and whether it used that pregnancy. */
gboolean query_holds_reads (Db *db, int reference, const char *digest);
gboolean query_holds_pregnancy (Db *db, int reference, gint64 pregnancy);

/* The reference most recently made active that does not hold these reads, or 0. */
int query_reference_without (Db *db, const char *digest);

/* StoredAcceptance, with only `lot`: the lots of a reference's members that are not accepted yet. */
GPtrArray *query_unaccepted_lots (Db *db, int reference);

/* Reports */

/* The report with this version, or NULL. */
StoredReport *query_report (Db *db, gint64 sample, int version);

/* For each pregnancy's latest current report: asked, high, grey, absent and the outcome's affected. */
GPtrArray *query_followed_reports (Db *db, const Shape *shape);
