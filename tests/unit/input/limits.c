/* Input past a limit is refused, under a cap on memory that is far below what reading it would take. */
#include <glib/gstdio.h>
#include <sys/resource.h>

#include "base/error.h"
#include "input/count-file.h"
#include "input/sheet.h"
#include "support/support.h"
#include "unit/input/fixtures.h"

#define MB (1 << 20)
#define CAP_MB 800

/* The cap is on growth, since the sanitizers start with terabytes of address space. */
static void
cap_memory (void)
{
  g_autofree char *pages = NULL;
  g_assert_true (g_file_get_contents ("/proc/self/statm", &pages, NULL, NULL));
  struct rlimit limit;
  getrlimit (RLIMIT_AS, &limit);
  limit.rlim_cur =
      MIN (g_ascii_strtoull (pages, NULL, 10) * getpagesize () + (rlim_t) CAP_MB * MB, limit.rlim_max);
  g_assert_no_errno (setrlimit (RLIMIT_AS, &limit));
}

static void
assert_past_limit (const char *path, gboolean is_sheet, const char *words)
{
  g_autoptr (GError) error = NULL;
  cap_memory ();
  g_assert_null (is_sheet ? (gpointer) sheet_read (path, &error)
                          : (gpointer) counts_read (path, NULL, NULL, &error));
  g_assert_error (error, CHORION_ERROR, CHORION_ERROR_LIMIT);
  assert_error_says (error, words);
}

static char *
repeated (const char *head, const char *text, int n)
{
  GString *all = g_string_new (head);
  while (n-- > 0)
    g_string_append (all, text);
  return g_string_free (all, FALSE);
}

static void
test_huge_files (void)
{
  const char *path = test_write ("huge.tsv", "chrom\tstart\tend\tsample\n");
  g_assert_no_errno (truncate (path, (off_t) 8000 * MB));
  assert_past_limit (path, FALSE, "limit of 256 MB");
  assert_past_limit (path, TRUE, "limit of 32 MB");
}

static void
test_two_gigabytes_in_a_small_gzip (void)
{
  g_autofree char *text = g_strnfill (MB, '\n');
  g_autoptr (GBytes) member = fixture_gzip (text, MB);
  GByteArray *members = g_byte_array_new ();
  for (int i = 0; i < 2000; i++)
    g_byte_array_append (members, g_bytes_get_data (member, NULL), g_bytes_get_size (member));
  g_autoptr (GBytes) all = g_byte_array_free_to_bytes (members);
  const char *path = test_scratch ("small.tsv.gz");
  fixture_write (path, all);
  assert_past_limit (path, FALSE, "limit of 256 MB");
  assert_past_limit (path, TRUE, "limit of 32 MB");
}

static void
test_sheet_dimensions (void)
{
  g_autofree char *tall = repeated ("sample_id,file\n", "A\n", 100000);
  g_autofree char *wide = repeated ("sample_id,file\nA,a", ",x", 300);
  assert_past_limit (test_write ("tall.csv", tall), TRUE, "100000 rows");
  assert_past_limit (test_write ("wide.csv", wide), TRUE, "256 columns");
}

static void
assert_workbook_past_limit (const char *strings, const char *row, int n_rows, const char *words)
{
  g_autofree char *rows = repeated ("", row, n_rows);
  g_autoptr (GBytes) xlsx = fixture_xlsx ("", "", strings, (const char *[]){ rows, rows, rows, rows, NULL });
  fixture_write (test_scratch ("book.xlsx"), xlsx);
  assert_past_limit (test_scratch ("book.xlsx"), TRUE, words);
}

static void
test_small_workbooks_that_stand_for_much (void)
{
  g_autofree char *word = g_strnfill (4000, 'x');
  g_autofree char *strings = g_strdup_printf ("<si><t>%s</t></si>", word);
  assert_workbook_past_limit (strings, "<row><c t='s'><v>0</v></c></row>", 90000, "limit of 32 MB");
  assert_workbook_past_limit ("", "<row><c r='IV1'><v>1</v></c></row>", 10000, "3000000 cells");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/limits/huge-files", test_huge_files);
  g_test_add_func ("/limits/two-gigabytes-in-a-small-gzip", test_two_gigabytes_in_a_small_gzip);
  g_test_add_func ("/limits/sheet-dimensions", test_sheet_dimensions);
  g_test_add_func ("/limits/small-workbooks-that-stand-for-much", test_small_workbooks_that_stand_for_much);
  return g_test_run ();
}
