/* Named values, written as JSON or as a row of a table. A format lists its fields once, and the same list
 * gives the table's titles. */
#pragma once

#include <glib.h>

typedef enum {
  FIELDS_JSON,
  FIELDS_TITLES, /* a field in a group is titled "group_field" */
  FIELDS_ROW,
} FieldsMode;

typedef struct {
  GString *out;
  FieldsMode mode;
  const char *group; /* the innermost */
} Fields;

/* Each value is followed by a comma. NULL and NAN are null, or an empty cell. */
void field_text (Fields *fields, const char *name, const char *text);
void field_number (Fields *fields, const char *name, double value);
void field_bool (Fields *fields, const char *name, gboolean value);

/* An array in JSON. In a table, the texts share a cell, and the numbers have one each. `texts` ends in NULL,
 * and may be NULL. */
void field_texts (Fields *fields, const char *name, const char *const *texts);
void field_numbers (Fields *fields, const char *name, const double *values, int n);

/* An object, with '{' and '}', or an array, with '[' and ']'. `name` is NULL inside an array. */
void fields_open (Fields *fields, const char *name, char bracket);
void fields_close (Fields *fields, char bracket);
