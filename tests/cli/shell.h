/* Runs command lines as a user would: in a shell, in the test's scratch folder, with chorion-cli on the PATH.
 */
#pragma once

#include <json-glib/json-glib.h>

#include "support/support.h"

/* The test owns the strings. */
typedef struct {
  int status;
  const char *out, *err;
} Ran;

/* Stops at the first command that fails. A sanitizer's report fails the test. */
Ran shell (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Asserts success, and returns standard output. */
const char *shell_ok (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Asserts the exit status, and that standard error says `cause`. */
void shell_fails (int status, const char *cause, const char *command);

void assert_contains (const char *text, const char *part);

/* The project's JSON export. The test owns it. */
JsonArray *exported (const char *project);
JsonObject *find_case (JsonArray *cases, const char *sample_id);
JsonObject *chromosome_of (JsonObject *item, const char *chrom);

/* The chromosomes that have this call, as "13 21". The test owns the string. */
const char *chromosomes_called (JsonObject *item, const char *call);

/* Asserts that the BAM file, a CRAM copy and a name-sorted copy each give the reads of this 50 kb table. */
void assert_counts_to (const char *bam, const char *table);
