/* `count` and `sheet`, which need no project. */
#include "cli.h"
#include "input/count-file.h"
#include "input/sheet.h"
#include "terminal.h"

static char *output, *genome;
static int bin_size = G_MININT, min_mapq = G_MININT;
static gboolean keep_duplicates, no_gc, allow_empty;

static gboolean
count (Invocation *call, GError **error)
{
  if (!require (output, "-o", error))
    return FALSE;

  CountOptions options = count_options_default ();
  options.fasta = genome;
  options.remove_duplicates = !keep_duplicates;
  options.read_gc = !no_gc && !genome;
  options.allow_empty = allow_empty;
  if (bin_size != G_MININT)
    options.bin_size = bin_size;
  if (min_mapq != G_MININT)
    options.min_mapq = min_mapq;
  if (genome && !g_file_test (genome, G_FILE_TEST_IS_REGULAR))
    return fail (error, CHORION_ERROR_INPUT, _ ("%s: there is no such genome file. Check the path."), genome);
  if (!check_not_input (output, call->project, error))
    return FALSE;

  g_autoptr (Counts) counts = counts_read (call->project, &options, &call->job, error);
  if (!counts)
    return FALSE;
  if (bin_size != G_MININT && bin_size != counts->grid.bin_size)
    return fail (
        error, CHORION_ERROR_INPUT,
        _ ("%s is already a table, with bins of %d bases. Count the alignments again for another size."),
        call->project, counts->grid.bin_size);
  if (!counts_write (counts, output, error))
    return FALSE;
  g_autofree char *reads = number_text (counts_autosomal_reads (counts), 0);
  /* Not on standard output, which may be the table itself. */
  warn_user (_ ("%s: %s autosomal reads on %s."), output, reads, build_name (counts->grid.build));
  return TRUE;
}

static gboolean
show_sheet (Invocation *call, GError **error)
{
  g_autoptr (Sheet) sheet = sheet_read (call->project, error);
  if (!sheet)
    return FALSE;
  for (char **column = sheet->ignored_columns; *column; column++)
    warn_user (_ ("The column “%s” is ignored."), *column);
  g_autofree char *text = sheet_format (sheet);
  fputs (text, stdout);
  return TRUE;
}

const Command count_commands[] = {
  { "count", "ALIGNMENT -o TABLE", N_ ("Count a BAM, CRAM or SAM file into a table"), count, 0, 0,
    OPTIONS ({ "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
               N_ ("The table; a name in .gz is compressed"), "TABLE" },
             { "bin-size", 0, 0, G_OPTION_ARG_INT, &bin_size, N_ ("Bases per bin (default: 5000)"), "N" },
             { "genome", 0, 0, G_OPTION_ARG_FILENAME, &genome,
               N_ ("The project's FASTA or GC table; the reads' own GC is then left out"), "FASTA" },
             { "min-mapq", 0, 0, G_OPTION_ARG_INT, &min_mapq, N_ ("The lowest mapping quality (default: 1)"),
               "N" },
             { "keep-duplicates", 0, 0, G_OPTION_ARG_NONE, &keep_duplicates, N_ ("Count duplicates too") },
             { "no-gc", 0, 0, G_OPTION_ARG_NONE, &no_gc, N_ ("Leave out the reads' own GC") },
             { "allow-empty", 0, 0, G_OPTION_ARG_NONE, &allow_empty,
               N_ ("Accept a file with no countable read, such as a no-template control") }),
    N_ ("Needs no index and any sort order will do. Count controls and cases with the same options."),
    .no_project = TRUE },
  { "sheet", "SHEET|FOLDER", N_ ("Print a sample sheet as it is understood, tab-separated"), show_sheet, 0, 0,
    .no_project = TRUE },
  { NULL },
};
