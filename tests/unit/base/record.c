#include <math.h>

#include "base/error.h"
#include "base/record.h"
#include "support/support.h"

typedef struct {
  char *name;
  int chrom;
} Part;

typedef struct {
  int n;
  float *values;
  double later;
  Part *parts;
  int n_parts;
} Whole;

static void
part_describe (Record *r, Part *part)
{
  record_string (r, "name", &part->name);
  record_int (r, "chrom", &part->chrom, 0, 23);
}

static void
old_describe (Record *r, gpointer value)
{
  Whole *whole = value;
  record_int (r, "n", &whole->n, 0, 100);
  record_floats (r, "values", &whole->values, whole->n);
  record_structs (r, "parts", &whole->parts, &whole->n_parts, part_describe);
}

static void
new_describe (Record *r, gpointer value)
{
  record_double (r, "later", &((Whole *) value)->later);
  old_describe (r, value);
}

static GBytes *
saved_example (void)
{
  Part parts[] = { { "first", 20 }, { NULL, 3 } };
  return record_save (old_describe, &(Whole){ 3, (float[]){ 1, 2.5F, -4 }, 0, parts, 2 });
}

static void
test_older_value_loads_whole (void)
{
  g_autoptr (GBytes) bytes = saved_example ();
  Whole *whole = record_load (new_describe, sizeof *whole, bytes, NULL);
  g_assert_true (isnan (whole->later));
  g_assert_cmpfloat (whole->values[1], ==, 2.5);
  g_assert_cmpint (whole->n_parts, ==, 2);
  g_assert_cmpstr (whole->parts[0].name, ==, "first");
  g_assert_null (whole->parts[1].name);
  g_assert_cmpint (whole->parts[1].chrom, ==, 3);
  record_free (new_describe, whole);
}

static void
test_damage_is_refused_or_in_range (void)
{
  g_autoptr (GBytes) bytes = saved_example ();
  gsize size = g_bytes_get_size (bytes);
  int refused = 0;
  for (gsize i = 0; i < size; i++) {
    guint8 *data = g_memdup2 (g_bytes_get_data (bytes, NULL), size);
    data[i] ^= 0x41;
    g_autoptr (GBytes) damaged = g_bytes_new_take (data, size);
    g_autoptr (GError) error = NULL;
    Whole *whole = record_load (old_describe, sizeof *whole, damaged, &error);
    refused += g_error_matches (error, CHORION_ERROR, CHORION_ERROR_DAMAGED);
    for (int p = 0; whole && p < whole->n_parts; p++)
      g_assert_cmpint (whole->parts[p].chrom, <=, 23);
    g_assert_true (!whole || whole->n == 0 || whole->values);
    record_free (old_describe, whole);
  }
  g_assert_cmpint (refused, >, size / 3);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/record/older-value-loads-whole", test_older_value_loads_whole);
  g_test_add_func ("/record/damage-is-refused-or-in-range", test_damage_is_refused_or_in_range);
  return g_test_run ();
}
