#include "base/record.h"

#include <math.h>

#include "base/error.h"
#include "base/i18n.h"

G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

#define MAX_STRUCTS 1000000

typedef enum {
  SAVING,
  LOADING,
  CLEARING
} Mode;

struct Record {
  Mode mode;
  GVariantBuilder builder; /* saving */
  GVariant *fields;        /* loading; NULL for a struct that was not stored */
  gsize next;              /* loading: fields usually come in the order of saving */
  const char **damaged;    /* loading: the first field that was refused */
};

static void
put (Record *record, const char *name, GVariant *value)
{
  g_variant_builder_add_value (&record->builder, g_variant_new_dict_entry (g_variant_new_string (name),
                                                                           g_variant_new_variant (value)));
}

/* The stored field, or NULL. */
static GVariant *
take (Record *record, const char *name, const char *type)
{
  gsize n = record->fields && !*record->damaged ? g_variant_n_children (record->fields) : 0;
  for (gsize tried = 0; tried < n; tried++) {
    g_autoptr (GVariant) entry = g_variant_get_child_value (record->fields, record->next++ % n);
    g_autoptr (GVariant) key = g_variant_get_child_value (entry, 0);
    if (!g_str_equal (g_variant_get_string (key, NULL), name))
      continue;
    g_autoptr (GVariant) box = g_variant_get_child_value (entry, 1);
    g_autoptr (GVariant) value = g_variant_get_variant (box);
    record_require (record, name, g_variant_is_of_type (value, G_VARIANT_TYPE (type)));
    return *record->damaged ? NULL : g_steal_pointer (&value);
  }
  return NULL;
}

static GVariant *
save_fields (RecordDescribe describe, gconstpointer value)
{
  Record record = { .mode = SAVING };
  g_variant_builder_init (&record.builder, G_VARIANT_TYPE_VARDICT);
  describe (&record, (gpointer) value);
  return g_variant_builder_end (&record.builder);
}

GBytes *
record_save (RecordDescribe describe, gconstpointer value)
{
  g_autoptr (GVariant) fields = g_variant_ref_sink (save_fields (describe, value));
  return g_variant_get_data_as_bytes (fields);
}

gpointer
record_load (RecordDescribe describe, gsize size, GBytes *bytes, GError **error)
{
  g_autoptr (GVariant) fields =
      g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE_VARDICT, bytes, FALSE));
  const char *damaged = g_variant_is_normal_form (fields) && g_variant_n_children (fields) ? NULL : "layout";
  gpointer value = g_malloc0 (size);
  describe (&(Record){ .mode = LOADING, .fields = fields, .damaged = &damaged }, value);
  if (!damaged)
    return value;
  record_free (describe, value);
  fail (error, CHORION_ERROR_DAMAGED,
        _ ("Stored data is damaged (at “%s”). Restore the project from a backup."), damaged);
  return NULL;
}

gpointer
record_copy (RecordDescribe describe, gsize size, gconstpointer value)
{
  g_autoptr (GVariant) fields = g_variant_ref_sink (save_fields (describe, value));
  const char *damaged = NULL;
  gpointer copy = g_malloc0 (size);
  describe (&(Record){ .mode = LOADING, .fields = fields, .damaged = &damaged }, copy);
  if (damaged)
    g_error ("a value in memory breaks its own description at “%s”", damaged);
  return copy;
}

void
record_clear (RecordDescribe describe, gpointer value)
{
  describe (&(Record){ .mode = CLEARING }, value);
}

void
record_free (RecordDescribe describe, gpointer value)
{
  if (value)
    record_clear (describe, value);
  g_free (value);
}

gboolean
record_is_loading (const Record *record)
{
  return record->mode == LOADING;
}

void
record_require (Record *record, const char *name, gboolean condition)
{
  if (record->mode == LOADING && !condition && !*record->damaged)
    *record->damaged = name;
}

void
record_bool (Record *record, const char *name, gboolean *value)
{
  int flag = *value != FALSE;
  record_int (record, name, &flag, 0, 1);
  if (record->mode == LOADING)
    *value = flag;
}

void
record_int (Record *record, const char *name, int *value, int lowest, int highest)
{
  if (record->mode == SAVING) {
    put (record, name, g_variant_new_int32 (*value));
  } else if (record->mode == LOADING) {
    g_autoptr (GVariant) field = take (record, name, "i");
    int stored = field ? g_variant_get_int32 (field) : lowest;
    record_require (record, name, stored >= lowest && stored <= highest);
    *value = *record->damaged ? lowest : stored;
  }
}

void
record_double (Record *record, const char *name, double *value)
{
  if (record->mode == SAVING) {
    put (record, name, g_variant_new_double (*value));
  } else if (record->mode == LOADING) {
    g_autoptr (GVariant) field = take (record, name, "d");
    *value = field ? g_variant_get_double (field) : NAN;
  }
}

void
record_string (Record *record, const char *name, char **value)
{
  if (record->mode == CLEARING) {
    g_clear_pointer (value, g_free);
  } else if (record->mode == LOADING) {
    g_autoptr (GVariant) field = take (record, name, "s");
    *value = field ? g_variant_dup_string (field, NULL) : NULL;
  } else if (*value) {
    put (record, name, g_variant_new_take_string (g_utf8_make_valid (*value, -1)));
  }
}

/* Numbers are stored as plain bytes, since GVariant has no 32-bit float. */
static void
put_bytes (Record *record, const char *name, gconstpointer values, gsize size)
{
  put (record, name, g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, values, size, 1));
}

/* Copies the field to `*values`, allocating that if it is NULL. FALSE if it is absent or of another size. */
static gboolean
take_bytes (Record *record, const char *name, gpointer *values, gsize size)
{
  g_autoptr (GVariant) field = take (record, name, "ay");
  record_require (record, name, !field || g_variant_get_size (field) == size);
  if (!field || *record->damaged || size == 0)
    return FALSE;
  if (!*values)
    *values = g_malloc (size);
  memcpy (*values, g_variant_get_data (field), size);
  return TRUE;
}

static void
check_range (Record *record, const char *name, int *values, gsize n, int lowest, int highest)
{
  for (gsize i = 0; record->mode == LOADING && values && i < n; i++) {
    record_require (record, name, values[i] >= lowest && values[i] <= highest);
    values[i] = CLAMP (values[i], lowest, highest);
  }
}

void
record_fixed_doubles (Record *record, const char *name, double *values, int n)
{
  if (record->mode == SAVING)
    put_bytes (record, name, values, n * sizeof *values);
  else if (record->mode == LOADING && !take_bytes (record, name, (gpointer *) &values, n * sizeof *values))
    for (int i = 0; i < n; i++)
      values[i] = NAN;
}

void
record_fixed_ints (Record *record, const char *name, int *values, int n, int lowest, int highest)
{
  if (record->mode == SAVING)
    put_bytes (record, name, values, n * sizeof *values);
  else if (record->mode == LOADING && !take_bytes (record, name, (gpointer *) &values, n * sizeof *values))
    for (int i = 0; i < n; i++)
      values[i] = lowest;
  check_range (record, name, values, n, lowest, highest);
}

static void
record_array (Record *record, const char *name, gpointer *values, gsize size)
{
  if (record->mode == CLEARING)
    g_clear_pointer (values, g_free);
  else if (record->mode == LOADING)
    record_require (record, name, take_bytes (record, name, values, size) || size == 0);
  else if (size > 0)
    put_bytes (record, name, *values, size);
}

void
record_floats (Record *record, const char *name, float **values, gsize n)
{
  record_array (record, name, (gpointer *) values, n * sizeof **values);
}

void
record_doubles (Record *record, const char *name, double **values, gsize n)
{
  record_array (record, name, (gpointer *) values, n * sizeof **values);
}

void
record_shorts (Record *record, const char *name, gint16 **values, gsize n)
{
  record_array (record, name, (gpointer *) values, n * sizeof **values);
}

void
record_ints (Record *record, const char *name, int **values, gsize n, int lowest, int highest)
{
  record_array (record, name, (gpointer *) values, n * sizeof **values);
  check_range (record, name, *values, n, lowest, highest);
}

static void
load_structs (Record *record, GVariant *list, char *values, int n, gsize size, RecordDescribe describe)
{
  for (int i = 0; i < n; i++) {
    g_autoptr (GVariant) fields = list && !*record->damaged ? g_variant_get_child_value (list, i) : NULL;
    describe (&(Record){ .mode = LOADING, .fields = fields, .damaged = record->damaged }, values + i * size);
  }
}

void
record_fixed_structs_sized (Record *record, const char *name, gpointer values, int n, gsize size,
                            RecordDescribe describe)
{
  if (record->mode == LOADING) {
    g_autoptr (GVariant) list = take (record, name, "aa{sv}");
    record_require (record, name, !list || g_variant_n_children (list) == (gsize) n);
    load_structs (record, list, values, n, size, describe);
  } else if (record->mode == SAVING) {
    GVariantBuilder list;
    g_variant_builder_init (&list, G_VARIANT_TYPE ("aa{sv}"));
    for (int i = 0; i < n; i++)
      g_variant_builder_add_value (&list, save_fields (describe, (char *) values + i * size));
    put (record, name, g_variant_builder_end (&list));
  } else {
    for (int i = 0; i < n; i++)
      describe (record, (char *) values + i * size);
  }
}

void
record_structs_sized (Record *record, const char *name, gpointer *values, int *n, gsize size,
                      RecordDescribe describe)
{
  if (record->mode == LOADING) {
    g_autoptr (GVariant) list = take (record, name, "aa{sv}");
    gsize stored = list ? g_variant_n_children (list) : 0;
    record_require (record, name, stored <= MAX_STRUCTS);
    *n = *record->damaged ? 0 : (int) stored;
    *values = g_malloc0_n (*n, size);
    load_structs (record, list, *values, *n, size, describe);
    return;
  }
  record_fixed_structs_sized (record, name, *values, *values ? *n : 0, size, describe);
  if (record->mode == CLEARING) {
    g_clear_pointer (values, g_free);
    *n = 0;
  }
}

void
record_pointer_sized (Record *record, const char *name, gpointer *value, gsize size, RecordDescribe describe)
{
  int n = 1;
  record_structs_sized (record, name, value, &n, size, describe);
  record_require (record, name, n <= 1);
  for (int i = 1; i < n; i++)
    record_clear (describe, (char *) *value + i * size);
}
