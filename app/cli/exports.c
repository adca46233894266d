/* What leaves a project: tables, tracks and signed reports. */
#include <gio/gunixoutputstream.h>
#include <unistd.h>

#include "cli.h"
#include "report/output-file.h"
#include "terminal.h"
#include "workflow/exports.h"

static char *format_name, *output, *run;
static int version;
static gboolean letter;

static Selection
selection (const Invocation *call)
{
  return (Selection){ call->n_args > 0 ? call->args : NULL, run };
}

/* One list of formats: the tables of cases, the audit trail, then the tracks. */
enum {
  FORMAT_AUDIT = N_EXPORT_FORMATS,
  FIRST_TRACK,
  N_FORMATS = FIRST_TRACK + N_TRACK_FORMATS
};

static const char *
format_key (int format)
{
  static const char *const keys[FIRST_TRACK] = {
    [EXPORT_JSON] = "json",       [EXPORT_CSV] = "csv",     [EXPORT_LIS] = "lis",
    [EXPORT_MULTIQC] = "multiqc", [FORMAT_AUDIT] = "audit",
  };
  return format < FIRST_TRACK ? keys[format] : track_extension (format - FIRST_TRACK);
}

static gboolean
write_table (Invocation *call, int format, GOutputStream *out, GError **error)
{
  Selection cases = selection (call);
  return format == FORMAT_AUDIT ? export_audit (call->session, out, error)
                                : export_cases (call->session, format, &cases, out, &call->job, error);
}

static gboolean
write_tracks (Invocation *call, TrackFormat format, GError **error)
{
  Selection cases = selection (call);
  g_auto (Batch) batch = { 0 };
  gboolean ok = require (output, "-o FOLDER", error) &&
                export_tracks (call->session, format, &cases, output, &call->job, &batch, error);
  report_batch (call, &batch);
  if (ok)
    say (ngettext ("Wrote %d file to %s.", "Wrote %d files to %s.", batch.done), batch.done, output);
  return ok;
}

static gboolean export(Invocation *call, GError **error)
{
  int format = choose ("--format", format_name, format_key, N_FORMATS, error);
  if (format < 0)
    return FALSE;
  if (format >= FIRST_TRACK)
    return write_tracks (call, format - FIRST_TRACK, error);
  if (output && !g_str_equal (output, "-")) {
    g_autoptr (OutputFile) file =
        check_not_input (output, call->project, error) ? output_file_open (output, error) : NULL;
    return file && write_table (call, format, output_file_stream (file), error) &&
           output_file_commit (file, error);
  }

  /* Progress would run through the results. */
  call->job.progress = NULL;
  g_autoptr (GOutputStream) out = g_unix_output_stream_new (STDOUT_FILENO, FALSE);
  return write_table (call, format, out, error);
}

gboolean
save_document (Invocation *call, GBytes *pdf, const char *path, GError **error)
{
  g_autoptr (GBytes) owned = pdf;
  if (!owned || !check_not_input (path, call->project, error) || !output_file_write (path, owned, error))
    return FALSE;
  say ("%s", path);
  return TRUE;
}

static gboolean
report (Invocation *call, GError **error)
{
  if (!require (output, "-o", error))
    return FALSE;
  Selection cases = selection (call);
  g_auto (Batch) batch = { 0 };
  g_auto (GStrv) written = NULL;
  gboolean ok = export_reports (call->session, &cases, output, &call->job, &batch, &written, error);
  for (char **path = written; path && *path; path++)
    say ("%s", *path);
  report_batch (call, &batch);
  if (ok && batch.done == 0 && call->problems == 0)
    return fail (error, CHORION_ERROR_NOT_FOUND,
                 _ ("There is no signed report to write. Sign a case first."));
  return ok;
}

static gboolean
old_report (Invocation *call, GError **error)
{
  return require (output, "-o", error) && save_document (call,
                                                         (letter ? export_letter_pdf : export_report_pdf) (
                                                             call->session, call->args[0], version, error),
                                                         output, error);
}

#define RUN_OPTION                                                                                           \
  {                                                                                                          \
    "run", 0, 0, G_OPTION_ARG_STRING, &run, N_ ("Only the cases of this run"), "RUN"                         \
  }

const Command export_commands[] = {
  { "report", "PROJECT [SAMPLE...] -o FOLDER", N_ ("Write signed reports as PDF files"), report, 0,
    ANY_NUMBER,
    OPTIONS ({ "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("The folder to write to"), "FOLDER" },
             RUN_OPTION),
    N_ ("Writes SAMPLE.pdf, or SAMPLE-v2.pdf once amended. With no sample, writes every current report.") },
  { "old-report", "PROJECT SAMPLE -o FILE", N_ ("Write a report even if it is superseded or withdrawn"),
    old_report, 1, 1,
    OPTIONS (FILE_OPTION (output), LETTER_OPTION (letter),
             { "version", 0, 0, G_OPTION_ARG_INT, &version, N_ ("This version, not the newest"), "N" }) },
  { "export", "PROJECT [SAMPLE...] --format FORMAT", N_ ("Write results as a table or a track"), export, 0,
    ANY_NUMBER,
    OPTIONS ({ "format", 0, 0, G_OPTION_ARG_STRING, &format_name,
               N_ ("json, csv, lis, multiqc, bed, seg, bedgraph or audit"), "FORMAT" },
             { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
               N_ ("A file, in place of standard output; for bed, seg and bedgraph, a folder"), "FILE" },
             RUN_OPTION),
    N_ ("Only lis is for release. The others hold every result, whatever the patient asked to be told.") },
  { NULL },
};
