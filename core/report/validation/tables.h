/* A validation as tables of translated text, for the PDF, the window and the command line alike. */
#pragma once

#include "screen/validation/validation.h"

typedef enum {
  VALIDATION_SUMMARY,       /* the combined call on each trisomy, on controls and spike-ins */
  VALIDATION_SUMMARY_KNOWN, /* likewise on known outcomes */
  VALIDATION_METHODS,       /* this and the rest are about one chromosome */
  VALIDATION_KNOWN,
  VALIDATION_LIMITS,
  VALIDATION_DEPTHS,
  VALIDATION_CORRECTIONS,
  N_VALIDATION_TABLES
} ValidationTableKind;

/* "98.9%", "94.3–99.9" and "94/95". Any may be NULL: no `value` is "not computed". */
typedef struct {
  char *value, *interval, *counts;
} ValidationCell;

typedef struct {
  const char *title, *caption;
  int n_columns, n_rows; /* the first row is the headings, and the first column the names */
  ValidationCell *cells;
} ValidationTable;

/* `common` is a place in common_chroms. NULL if there is nothing to show. */
ValidationTable *validation_table (const Validation *validation, ValidationTableKind kind, int common);
void validation_table_free (ValidationTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ValidationTable, validation_table_free)

/* What was tried, in a sentence or two; and what the figures cannot show. Free with g_free() and
 * g_strfreev(). */
char *validation_scope (const Validation *validation);
GStrv validation_cautions (const Validation *validation);
