#include "ui/review/pages.h"

#include "base/i18n.h"
#include "report/wording.h"
#include "screen/names.h"
#include "ui/context.h"
#include "ui/evidence/facts.h"
#include "ui/widgets.h"

#include <math.h>

/* A grid with a column for each sample, filled one cell at a time. Column 0 names the rows. */
typedef struct {
  GtkGrid *grid;
  int column, row;
} Cursor;

static void
put (Cursor *at, const char *name, GtkWidget *cell)
{
  if (at->column == 1)
    gtk_grid_attach (at->grid, ui_label (name, "dim-label"), 0, at->row, 1, 1);
  gtk_grid_attach (at->grid, cell, at->column, at->row++, 1, 1);
}

static GtkWidget *
call_cell (const Analysis *analysis, int condition)
{
  if (!analysis)
    return ui_label (NULL, NULL);
  GtkWidget *cell = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  gtk_box_append (GTK_BOX (cell), ui_call_badge (analysis->risk[condition].call));
  if (condition < N_AUTOSOMES && !isnan (analysis->dosage[condition].dosage)) {
    g_autofree char *dosage = ui_percent_text (analysis->dosage[condition].dosage, 1);
    g_autofree char *error = ui_percent_text (analysis->dosage[condition].dosage_sd, 1);
    gtk_box_append (GTK_BOX (cell),
                    ui_label_take (g_strdup_printf (_ ("Dosage %s ± %s"), dosage, error), "footnote"));
  }
  return cell;
}

static GtkWidget *
sample_heading (const Repeat *sample, const CaseView *view)
{
  if (sample->sample_id == view->sample_id)
    return ui_label_take (g_strdup_printf (_ ("%s (this one)"), sample->sample_id), "heading");
  return g_object_new (GTK_TYPE_BUTTON, "label", sample->sample_id, "halign", GTK_ALIGN_START,
                       "action-target", g_variant_new_string (sample->sample_id), "action-name",
                       "win.open-sample", NULL);
}

static GtkWidget *
sex_cell (const Repeat *sample)
{
  const char *sex = sample->analysis ? sex_label (sample->analysis->sex.call) : NULL;
  return sample->flags & 1 << FLAG_SEX_DIFFERS ? ui_badge_new (UI_TONE_BAD, sex) : ui_label (sex, NULL);
}

static void
add_sample (Cursor *at, const Repeat *sample, const CaseView *view, int conditions)
{
  const Analysis *analysis = sample->analysis;
  at->column++;
  at->row = 0;
  put (at, _ ("Sample"), sample_heading (sample, view));
  put (at, _ ("Status"), ui_label (case_status_label (sample->status), NULL));
  put (at, _ ("Collected"), ui_label (sample->collected, NULL));
  put (at, _ ("Gestation"), ui_label_take (gestation_text (sample->gestational_weeks), NULL));
  put (at, _ ("Run"), ui_label (sample->run, NULL));
  put (at, _ ("Reads"), ui_label_take (analysis ? ui_reads_text (analysis->quality.reads) : NULL, NULL));
  put (at, _ ("Fetal fraction"), ui_label_take (analysis ? ui_fetal_fraction_text (analysis) : NULL, NULL));
  if (!view->sex_locked)
    put (at, view->clinical.sex_chromosomes == SEX_CONSENT_YES ? _ ("Sex") : _ ("Sex (not to be told)"),
         sex_cell (sample));
  for (int i = -N_COMMON; i < N_CONDITIONS; i++) {
    int condition = i < 0 ? common_chroms[i + N_COMMON] : i;
    g_autofree char *name = condition_label (condition);
    if (conditions & 1 << condition && (i < 0 || chrom_common_index (condition) < 0))
      put (at, name, call_cell (analysis, condition));
  }
}

/* Those asked for, but of the rare trisomies only the ones that some sample raises. */
static int
conditions_to_compare (const GArray *samples, int asked)
{
  int shown = 1 << CHROM_21 | 1 << CHROM_18 | 1 << CHROM_13 | 1 << CONDITION_SEX | 1 << CONDITION_SEGMENTS;
  for (guint i = 0; i < samples->len; i++) {
    const Analysis *analysis = g_array_index (samples, Repeat, i).analysis;
    for (int chrom = 0; analysis && chrom < N_AUTOSOMES; chrom++)
      if (analysis->risk[chrom].call == CALL_GREY_ZONE || analysis->risk[chrom].call == CALL_HIGH_RISK)
        shown |= 1 << chrom;
  }
  return shown & asked;
}

static GtkWidget *
comparison (const CaseView *view)
{
  g_autoptr (GArray) samples = g_array_new (FALSE, FALSE, sizeof (Repeat));
  guint earlier = 0;
  for (guint i = 0; i < view->repeats->len; i++) {
    g_array_append_vals (samples, view->repeats->pdata[i], 1);
    earlier += g_array_index (samples, Repeat, i).earlier;
  }
  Repeat own = { .sample_id = view->sample_id,
                 .run = view->run,
                 .collected = view->clinical.collected,
                 .status = view->status,
                 .flags = view->flags,
                 .gestational_weeks = view->clinical.gestational_weeks,
                 .analysis = view->analysis };
  g_array_insert_val (samples, earlier, own);

  Cursor at = { g_object_new (GTK_TYPE_GRID, "column-spacing", 24, "row-spacing", 10, "column-homogeneous",
                              TRUE, NULL) };
  for (guint i = 0; i < samples->len; i++)
    add_sample (&at, &g_array_index (samples, Repeat, i), view, conditions_to_compare (samples, view->asked));
  GtkWidget *card = ui_card (_ ("This Pregnancy’s Samples, With the Calls as Computed"));
  gtk_box_append (GTK_BOX (card), GTK_WIDGET (at.grid));
  gtk_widget_set_valign (card, GTK_ALIGN_START);
  return ui_scrolled_page (card, 280 * (samples->len + 1));
}

static GtkWidget *
no_repeats (void)
{
  GtkWidget *state = ui_empty_state ("view-dual-symbolic", _ ("The Only Sample of This Pregnancy"),
                                     _ ("A redraw or a resequencing with the same patient ID is linked when "
                                        "it is imported, and shown here."));
  return ui_with_next_step (state, _ ("Link as a Repeat…"), "case.link");
}

static void
refresh (GtkWidget *page)
{
  const CaseView *view = ui_case (page);
  adw_bin_set_child (ADW_BIN (page), !view ? NULL : view->repeats->len ? comparison (view) : no_repeats ());
}

GtkWidget *
ui_repeats_page_new (void)
{
  GtkWidget *page = adw_bin_new ();
  ui_watch (page, UI_CHANGE_CASE, refresh);
  return page;
}
