/* Stored values. A struct lists its fields once, in a "describe" function, and that one list saves, loads,
 * copies and frees it:
 *
 *   static void
 *   line_describe (Record *r, Line *line)
 *   {
 *     record_int (r, "n", &line->n, 0, MAX_POINTS);
 *     record_floats (r, "y", &line->y, line->n);
 *   }
 *
 * Fields are stored by name, in a little-endian GVariant of type a{sv}. A field that an older version did not
 * store loads as absent (NAN, NULL, FALSE or the lowest value), so fields can be added but never renamed.
 * Loading checks every range and length, so a damaged blob is an error and never a wild index. */
#pragma once

#include <gio/gio.h>

typedef struct Record Record;
typedef void (*RecordDescribe) (Record *record, gpointer value);

GBytes *record_save (RecordDescribe describe, gconstpointer value);

/* A new value of `size` bytes, or NULL with CHORION_ERROR_DAMAGED. */
gpointer record_load (RecordDescribe describe, gsize size, GBytes *bytes, GError **error);
gpointer record_copy (RecordDescribe describe, gsize size, gconstpointer value);

/* Frees what `value` owns; record_free() frees `value` too, and accepts NULL. */
void record_clear (RecordDescribe describe, gpointer value);
void record_free (RecordDescribe describe, gpointer value);

#define RECORD_DESCRIBE(function) ((RecordDescribe) (function))

/* For use in a describe function. */

gboolean record_is_loading (const Record *record);

/* Refuses a loaded value for which `condition` does not hold. */
void record_require (Record *record, const char *name, gboolean condition);

void record_bool (Record *record, const char *name, gboolean *value);
void record_int (Record *record, const char *name, int *value, int lowest, int highest);
void record_double (Record *record, const char *name, double *value);
void record_string (Record *record, const char *name, char **value);

/* An enum with values from 0 to `count` − 1. Its numbers are stored: add values at the end only. */
#define record_enum(record, name, value, count) record_int (record, name, (int *) (value), 0, (count) -1)

/* An array inside the struct. */
void record_fixed_doubles (Record *record, const char *name, double *values, int n);
void record_fixed_ints (Record *record, const char *name, int *values, int n, int lowest, int highest);

/* An allocated array of exactly `n` items, which must be there unless `n` is 0. For an array that may be
 * NULL, store a flag first. */
void record_floats (Record *record, const char *name, float **values, gsize n);
void record_doubles (Record *record, const char *name, double **values, gsize n);
void record_shorts (Record *record, const char *name, gint16 **values, gsize n);
void record_ints (Record *record, const char *name, int **values, gsize n, int lowest, int highest);

/* A struct inside the struct, an array of them inside it, a pointer to one (may be NULL), and an allocated
 * array of them with its length. */
#define record_struct(record, name, value, describe) record_fixed_structs (record, name, value, 1, describe)
#define record_fixed_structs(record, name, values, n, describe)                                              \
  record_fixed_structs_sized (record, name, values, n, sizeof *(values), RECORD_DESCRIBE (describe))
#define record_pointer(record, name, value, describe)                                                        \
  record_pointer_sized (record, name, (gpointer *) (value), sizeof **(value), RECORD_DESCRIBE (describe))
#define record_structs(record, name, values, n, describe)                                                    \
  record_structs_sized (record, name, (gpointer *) (values), n, sizeof **(values), RECORD_DESCRIBE (describe))

void record_fixed_structs_sized (Record *record, const char *name, gpointer values, int n, gsize size,
                                 RecordDescribe describe);
void record_pointer_sized (Record *record, const char *name, gpointer *value, gsize size,
                           RecordDescribe describe);
void record_structs_sized (Record *record, const char *name, gpointer *values, int *n, gsize size,
                           RecordDescribe describe);
