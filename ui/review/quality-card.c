#include "ui/review/summary-cards.h"

#include "base/i18n.h"
#include "screen/names.h"
#include "ui/evidence/facts.h"
#include "ui/widgets.h"

#include <math.h>

static GtkWidget *
name_and_value (const char *name, const char *style, GtkWidget *value)
{
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10), *title = ui_label (name, style);
  g_object_set (title, "hexpand", TRUE, "wrap-mode", PANGO_WRAP_WORD, NULL);
  gtk_box_append (GTK_BOX (line), title);
  gtk_box_append (GTK_BOX (line), value);
  return line;
}

/* Takes over `value`. */
static void
add_figure (GtkWidget *list, const char *name, char *value, gboolean troubling, const char *meaning)
{
  GtkWidget *figure = troubling ? ui_badge_new (UI_TONE_WARNING, value) : ui_label (value, "numeric");
  if (!troubling)
    g_object_set (figure, "xalign", 1.0, "justify", GTK_JUSTIFY_RIGHT, "wrap-mode", PANGO_WRAP_WORD, NULL);
  GtkWidget *line = name_and_value (name, "dim-label", figure);
  gtk_widget_set_tooltip_text (line, meaning);
  gtk_box_append (GTK_BOX (list), line);
  g_free (value);
}

static char *
match_text (const Scores *scores)
{
  double share = scores->match_qc / scores->match_qc_cutoff;
  g_autofree char *percent = ui_percent_text (share, 0), *times = ui_number_text (share, 0);
  if (share >= 10)
    return g_strdup_printf (_ ("%s times the limit"), times);
  return isnan (share) ? NULL : g_strdup_printf (_ ("%s of the limit"), percent);
}

static char *
duplicates_text (const CountTallies *tallies)
{
  return ui_percent_text ((tallies->marked_duplicates + tallies->unmarked_duplicates) / tallies->records, 1);
}

static GtkWidget *
figures (const CaseView *view)
{
  const Analysis *analysis = view->analysis;
  const Quality *quality = &analysis->quality;
  GtkWidget *list = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  add_figure (list, _ ("Reads"), ui_reads_text (quality->reads), quality->reasons & 1 << REASON_FEW_READS,
              _ ("Reads counted on the autosomes"));
  if (view->tallies.marked_duplicates + view->tallies.unmarked_duplicates >= 0)
    add_figure (list, _ ("Duplicates"), duplicates_text (&view->tallies), FALSE,
                _ ("Reads that were left out as duplicates"));
  add_figure (
      list, _ ("Scatter"), ui_number_text (quality->misfit, 2), quality->reasons & 1 << REASON_POOR_FIT,
      _ ("The scatter of the bins over what the depth explains: about 1 for a sample like the controls"));
  add_figure (list, _ ("Match QC"), match_text (&analysis->scores),
              analysis->scores.match_qc > analysis->scores.match_qc_cutoff,
              _ ("How far the chromosomes’ shares lie from the controls’, against the cut-off"));
  if (!view->sex_locked)
    add_figure (
        list, view->clinical.sex_chromosomes == SEX_CONSENT_YES ? _ ("Sex") : _ ("Sex (not to be told)"),
        g_strdup (sex_label (analysis->sex.call)), analysis->risk[CONDITION_SEX].call == CALL_GREY_ZONE,
        _ ("It is reported only if the patient asked for it"));
  add_figure (list, _ ("Reference"),
              g_strdup_printf (view->reference_approved ? _ ("%d, approved") : _ ("%d, not approved"),
                               view->reference),
              !view->reference_approved,
              _ ("Until a manager approves it, reports say that they are not validated"));
  return list;
}

static void
add_fetal_fraction (GtkWidget *card, const CaseView *view)
{
  const Analysis *analysis = view->analysis;
  gtk_box_append (GTK_BOX (card), ui_label_take (ui_fetal_fraction_text (analysis), "title-1"));
  gboolean too_low = FALSE;
  for (int chrom = 0; chrom < N_AUTOSOMES; chrom++)
    too_low |= view->asked & 1 << chrom && analysis->risk[chrom].reason == REASON_LOW_FETAL_FRACTION;
  if (too_low)
    gtk_box_append (GTK_BOX (card), ui_label (reason_label (REASON_LOW_FETAL_FRACTION), "error"));
  if (ui_fetal_fraction_note (analysis))
    gtk_box_append (GTK_BOX (card), ui_label (ui_fetal_fraction_note (analysis), "footnote"));
}

GtkWidget *
ui_quality_card (const CaseView *view)
{
  const Quality *quality = &view->analysis->quality;
  GtkWidget *card = ui_card (_ ("Fetal fraction"));
  add_fetal_fraction (card, view);
  gtk_box_append (GTK_BOX (card), gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  GtkWidget *verdict = quality->pass ? ui_badge_new (UI_TONE_GOOD, _ ("QC passed"))
                                     : ui_badge_new (UI_TONE_BAD, _ ("QC failed"));
  gtk_box_append (GTK_BOX (card), name_and_value (_ ("Quality"), "heading", verdict));
  for (Reason reason = 0; reason < N_REASONS; reason++)
    if (quality->reasons & 1 << reason)
      gtk_box_append (GTK_BOX (card), ui_label (reason_label (reason), "error"));
  gtk_box_append (GTK_BOX (card), figures (view));
  return card;
}
