#include "ui/evidence/facts.h"

#include "base/i18n.h"
#include "ui/widgets.h"

#include <math.h>

static GtkWidget *
value_label (char *value)
{
  GtkWidget *label = ui_label_take (value, "numeric");
  gtk_label_set_wrap (GTK_LABEL (label), FALSE);
  gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_END);
  return label;
}

void
ui_fact_row (GtkWidget *grid, const char *name, char *value, char *remark)
{
  GtkWidget *cells[] = { ui_label (name, NULL), value_label (value),
                         remark ? ui_label_take (remark, "dim-label") : NULL };
  gtk_label_set_wrap (GTK_LABEL (cells[0]), FALSE);
  gtk_label_set_ellipsize (GTK_LABEL (cells[1]), PANGO_ELLIPSIZE_NONE);
  gtk_label_set_xalign (GTK_LABEL (cells[1]), 1);
  for (guint i = 0; i < G_N_ELEMENTS (cells) && cells[i]; i++)
    gtk_widget_set_valign (cells[i], GTK_ALIGN_START);
  ui_grid_append_widgets (grid, cells[0], cells[1], cells[2], NULL);
}

static GtkWidget *
add_column (GtkWidget *grid, const char *name, GtkWidget *cell)
{
  GtkWidget *heading = ui_label (name, "column-heading");
  gtk_label_set_wrap_mode (GTK_LABEL (heading), PANGO_WRAP_WORD);
  gtk_widget_set_valign (heading, GTK_ALIGN_END);
  gtk_widget_set_hexpand (heading, TRUE);
  gtk_grid_attach_next_to (GTK_GRID (grid), heading, NULL, GTK_POS_RIGHT, 1, 1);
  gtk_grid_attach_next_to (GTK_GRID (grid), cell, heading, GTK_POS_BOTTOM, 1, 1);
  return cell;
}

GtkWidget *
ui_fact_column (GtkWidget *grid, const char *name, char *value)
{
  return add_column (grid, name, value_label (value));
}

void
ui_fact_badge (GtkWidget *grid, const char *name, char *value, UiTone tone)
{
  g_autofree char *owned = value;
  add_column (grid, name, ui_badge_cell (tone, owned));
}

void
ui_set_sentence (GtkLabel *label, char *text)
{
  g_autofree char *owned = text;
  gtk_label_set_text (label, owned);
  gtk_widget_set_visible (GTK_WIDGET (label), owned != NULL);
}

char *
ui_estimate_text (double value, double sd, int decimals)
{
  g_autofree char *middle = ui_percent_text (value, decimals);
  g_autofree char *error = ui_percent_text (sd, decimals);
  return isnan (value) || isnan (sd) ? g_steal_pointer (&middle) : g_strdup_printf ("%s ± %s", middle, error);
}

char *
ui_fetal_fraction_text (const Analysis *analysis)
{
  const FetalFraction *fraction = &analysis->fetal_fraction;
  return isnan (fraction->used) ? g_strdup (_ ("Not measured"))
                                : ui_estimate_text (fraction->used, fraction->sd, 1);
}

const char *
ui_fetal_fraction_note (const Analysis *analysis)
{
  const FetalFraction *fraction = &analysis->fetal_fraction;
  if (!isnan (fraction->used))
    return fraction->measured_for_both_sexes
               ? NULL
               : _ ("This reference cannot measure it for both sexes, so no report prints it.");
  if (fraction->measured_for_both_sexes || !analysis->quality.pass)
    return _ ("It could not be measured in this sample.");
  return _ (
      "This reference cannot measure it for both sexes. The calls allow for every likely fetal fraction.");
}

void
ui_list_chromosomes (GtkDropDown *choice, int n)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  for (int c = 0; c < n; c++)
    gtk_string_list_take (names, g_strdup_printf (_ ("Chromosome %s"), chrom_name (c)));
  gtk_drop_down_set_model (choice, G_LIST_MODEL (names));
}

gboolean
ui_choose_anew (GtkDropDown *choice, int position)
{
  gboolean changed = gtk_drop_down_get_selected (choice) != (guint) position;
  gtk_drop_down_set_selected (choice, position);
  return changed;
}

char *
ui_probability_text (double probability)
{
  if (probability < 0.001 || probability > 0.999) {
    g_autofree char *limit = ui_percent_text (probability < 0.5 ? 0.001 : 0.999, 1);
    return g_strconcat (probability < 0.5 ? "< " : "> ", limit, NULL);
  }
  return ui_percent_text (probability, 1);
}

GtkWidget *
ui_badge_cell (UiTone tone, const char *text)
{
  GtkWidget *badge = ui_badge_new (tone, text);
  g_object_set (badge, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_CENTER, NULL);
  return badge;
}

GtkWidget *
ui_link (const char *text, const char *action, GVariant *target)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", label, "halign", GTK_ALIGN_START, "valign",
                                    GTK_ALIGN_CENTER, "action-target", target, "action-name", action, NULL);
  gtk_widget_set_css_classes (button, (const char *[]){ "flat", "jump", NULL });
  return ui_named (button, text);
}

GtkWidget *
ui_sample_link (const char *sample_id, const char *action)
{
  return ui_link (sample_id, action, g_variant_new_string (sample_id));
}
