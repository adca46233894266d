#include "report/validation/pdf.h"

#include "base/i18n.h"
#include "plot/figures.h"
#include "plot/validation/figures.h"
#include "report/sections.h"
#include "report/validation/tables.h"
#include "screen/names.h"

#define FIGURE_HEIGHT 195
#define MIN_COLUMN 11 /* characters of a note: room for a word of the heading */

void
validation_report_free (ValidationReport *report)
{
  if (!report)
    return;
  reference_summary_free (report->summary);
  validation_free (report->validation);
  g_free (report);
}

Plot *
validation_report_figure (const ValidationReport *report, int figure, int common)
{
  static Plot *(*const figures[N_VALIDATION_FIGURES]) (const Validation *,
                                                       int) = { plot_detection, plot_corrections,
                                                                plot_calibration, NULL, plot_boundaries };
  return figures[figure] ? figures[figure](report->validation, common)
                         : plot_spread_by_depth (report->summary, common_chroms[common]);
}

/* Without the second, the first; NULL without that. */
static char *
join (const char *first, const char *separator, const char *second)
{
  return first && second ? g_strconcat (first, separator, second, NULL) : g_strdup (first);
}

static void
add_table_row (Document *document, const ValidationCell *row, int n)
{
  g_autofree Cell *cells = g_new0 (Cell, n);
  g_auto (GStrv) notes = g_new0 (char *, n + 1);
  for (int i = 0, n_notes = 0; i < n; i++) {
    cells[i].text = row[i].value ? row[i].value : "–";
    if (row[i].interval)
      cells[i].note = notes[n_notes++] = join (row[i].interval, " · ", row[i].counts);
  }
  document_row (document, cells);
}

static double
length_of (const char *text)
{
  return text ? (double) g_utf8_strlen (text, -1) : 0;
}

/* In proportion to the longest line, a value being set larger than its note. */
static double
column_width (const ValidationTable *table, int column)
{
  double width = MIN_COLUMN;
  for (int row = 1; row < table->n_rows; row++) {
    const ValidationCell *cell = &table->cells[row * table->n_columns + column];
    width = MAX (width, 2 + MAX (1.2 * length_of (cell->value),
                                 length_of (cell->interval) + length_of (cell->counts) + 1));
  }
  return width;
}

/* `condition` may be NULL. */
static void
add_heading (Document *document, const char *title, const char *condition)
{
  g_autofree char *heading = join (title, " · ", condition);
  document_heading (document, heading);
}

static void
add_table (Document *document, const Validation *validation, ValidationTableKind kind, int common,
           const char *condition)
{
  g_autoptr (ValidationTable) table = validation_table (validation, kind, common);
  if (!table)
    return;
  g_auto (GStrv) titles = g_new0 (char *, table->n_columns + 1);
  g_autofree double *widths = g_new (double, table->n_columns);
  for (int i = 0; i < table->n_columns; i++) {
    titles[i] = join (table->cells[i].value, "\n", table->cells[i].interval);
    widths[i] = column_width (table, i);
  }
  add_heading (document, table->title, condition);
  document_table (document, (const char *const *) titles, widths, table->n_columns);
  for (int row = 1; row < table->n_rows; row++)
    add_table_row (document, table->cells + row * table->n_columns, table->n_columns);
  document_paragraph (document, TEXT_SMALL, table->caption);
}

static void
add_overview (Document *document, const ValidationReport *report, GDateTime *created)
{
  g_autofree char *number = g_strdup_printf ("%d", report->reference);
  g_autofree char *date = g_date_time_format (created, "%F");
  g_autofree char *settings = settings_to_string (&report->summary->settings);
  const Cell facts[] = { { number, _ ("Reference") },
                         { build_name (report->summary->grid.build), _ ("Genome build") },
                         { date, _ ("Validated on") },
                         { "Chorion " CHORION_VERSION, _ ("Software") } };
  document_facts (document, facts, G_N_ELEMENTS (facts), G_N_ELEMENTS (facts));
  document_facts (document, &(Cell){ settings, _ ("Settings") }, 1, 1);
  if (report->validation->min_fetal_fraction > 0) {
    g_autofree char *digits = number_text (100 * report->validation->min_fetal_fraction, 1);
    g_autofree char *lowest = g_strdup_printf (C_ ("percentage", "%s%%"), digits);
    document_facts (document, &(Cell){ lowest, _ ("Lowest fetal fraction") }, 1, 1);
  }
  g_autofree char *scope = validation_scope (report->validation);
  document_paragraph (document, TEXT_BODY, scope);
  add_table (document, report->validation, VALIDATION_SUMMARY, 0, NULL);
  add_table (document, report->validation, VALIDATION_SUMMARY_KNOWN, 0, NULL);

  document_heading (document, _ ("What this does not show"));
  g_auto (GStrv) cautions = validation_cautions (report->validation);
  for (char **caution = cautions; *caution; caution++)
    document_bullet (document, *caution);
  for (int note = 0; note < N_NOTES; note++)
    if (report->summary->notes & 1 << note)
      document_bullet (document, reference_note_text (note));
}

static void
add_method (Document *document)
{
  static const char *const paragraphs[] = {
    N_ ("The reference’s samples were dealt into folds, each pregnancy whole. Each fold was scored against a "
        "reference "
        "built anew from the others, with the same settings. Those references are smaller than the one in "
        "use. "
        "Pregnancies outside the reference were scored against the reference itself."),
    N_ ("A spike-in is a held-out control in which the reads of all other chromosomes were thinned at "
        "random, until one "
        "chromosome stood as high as a trisomy would put it. Its own fetal fraction is unchanged, so below "
        "that "
        "fraction the combined call sees a mosaic."),
    N_ ("The CV is the spread of the held-out controls’ scores, over the rise that the spike-ins show for a "
        "given rise in "
        "reads. Intervals for rates are exact (Clopper and Pearson). The limit of detection comes from a "
        "probit curve on "
        "the logarithm of the dosage. Its interval takes the spike-ins as independent, though they share "
        "controls."),
    N_ ("A Z-score is high risk above 4, and grey from 2.5 to 4 and below −4; RBZ is the mean of its four "
        "models. A Bayes "
        "factor is high risk over 1,000, and grey from 10. A classifier is high risk from a probability of a "
        "half. Only the "
        "combined call is reported to patients."),
  };
  document_heading (document, _ ("How it was done"));
  for (gsize i = 0; i < G_N_ELEMENTS (paragraphs); i++)
    document_paragraph (document, TEXT_BODY, _ (paragraphs[i]));

  const char *const titles[] = { _ ("Step"), _ ("Name"), _ ("Date"), _ ("Signature") };
  document_heading (document, _ ("Acceptance by the laboratory"));
  document_table (document, titles, (double[]){ 1, 2, 1, 2 }, G_N_ELEMENTS (titles));
  document_row (document, (Cell[4]){ { _ ("Reviewed"), " " } });
  document_row (document, (Cell[4]){ { _ ("Approved"), " " } });
}

static void
add_trisomy (Document *document, const ValidationReport *report, int common)
{
  g_autofree char *condition = condition_label (common_chroms[common]);
  document_page_break (document);
  for (ValidationTableKind kind = VALIDATION_METHODS; kind < N_VALIDATION_TABLES; kind++)
    add_table (document, report->validation, kind, common, condition);
  for (int figure = 0; figure < N_VALIDATION_FIGURES; figure++) {
    Plot *plot = validation_report_figure (report, figure, common);
    if (plot)
      add_heading (document, plot_title (plot), condition);
    section_plot (document, plot, FIGURE_HEIGHT);
  }
}

GBytes *
validation_report_render (const ValidationReport *report, const PageSetup *setup, GError **error)
{
  g_auto (LanguageScope) scope = language_use (setup->language);
  g_autoptr (GDateTime) created = g_date_time_new_from_unix_local (report->created);
  g_autofree char *identity = g_strdup_printf (_ ("Validation of reference %d"), report->reference);
  DocumentInfo info = { _ ("Validation report"), identity,
                        report->simulated ? _ ("Simulated data: this validates no laboratory") : NULL,
                        created, 0.15 };
  g_autoptr (Document) document = document_new (setup, &info);
  add_overview (document, report, created);
  add_method (document);
  for (int common = 0; common < N_COMMON; common++)
    add_trisomy (document, report, common);
  return document_render (document, error);
}
