#include "ui/manage/comparison-card.h"

#include "base/i18n.h"
#include "screen/names.h"
#include "ui/evidence/facts.h"
#include "ui/widgets.h"

#include <math.h>

G_DECLARE_FINAL_TYPE (UiComparisonCard, ui_comparison_card, UI, COMPARISON_CARD, GtkBox)

struct _UiComparisonCard {
  GtkBox parent;
  GtkLabel *verdict, *basis;
  AdwBin *figures, *changes;
};

G_DEFINE_FINAL_TYPE (UiComparisonCard, ui_comparison_card, GTK_TYPE_BOX)

/* Takes over both texts. */
static void
add_pair (GtkWidget *grid, const char *name, char *before, char *after)
{
  ui_grid_append (grid, name, before, after, NULL);
  g_free (before);
  g_free (after);
}

static const char *
yes_or_no (gboolean yes)
{
  return yes ? _ ("Yes") : _ ("No");
}

static GtkWidget *
figures_new (const ReferenceComparison *comparison)
{
  const ReferenceSummary *before = comparison->before, *after = comparison->after;
  g_autofree char *active = g_strdup_printf (_ ("Reference %d"), comparison->active);
  g_autofree char *candidate = g_strdup_printf (_ ("Reference %d"), comparison->candidate);
  GtkWidget *grid = ui_grid_new ("", active, candidate, NULL);
  add_pair (grid, _ ("Controls"), ui_number_text (before->n_controls, 0),
            ui_number_text (after->n_controls, 0));
  add_pair (grid, _ ("Training samples"), ui_number_text (before->n_training, 0),
            ui_number_text (after->n_training, 0));
  for (int i = 0; i < N_COMMON; i++) {
    int chrom = common_chroms[i];
    g_autofree char *name = g_strdup_printf (_ ("Error of the dosage, chromosome %s"), chrom_name (chrom));
    add_pair (grid, name, ui_percent_text (before->dosage_sd[chrom], 2),
              ui_percent_text (after->dosage_sd[chrom], 2));
  }
  ui_grid_append (grid, _ ("Fetal fraction for both sexes"), yes_or_no (before->measures_both_sexes),
                  yes_or_no (after->measures_both_sexes), NULL);
  if (comparison->n_compared)
    add_pair (grid, _ ("Cases with a grey or absent call"), ui_number_text (comparison->unresolved[0], 0),
              ui_number_text (comparison->unresolved[1], 0));
  return grid;
}

static gboolean
is_same_change (const CallChange *a, const CallChange *b)
{
  return g_str_equal (a->sample_id, b->sample_id) && a->before == b->before && a->after == b->after;
}

/* A sample that fails under one reference changes alike in up to 24 conditions, and gets one line for them.
 */
static GtkWidget *
changes_new (const GPtrArray *changes)
{
  GtkWidget *grid = ui_grid_new (_ ("Sample"), _ ("Condition"), _ ("Now"), _ ("Would Be"), NULL);
  for (guint i = 0, n; i < changes->len; i += n) {
    const CallChange *change = changes->pdata[i];
    for (n = 1; i + n < changes->len && is_same_change (change, changes->pdata[i + n]);)
      n++;
    char *what = n == 1 ? condition_label (change->condition)
                        : g_strdup_printf (ngettext ("%u condition", "%u conditions", n), n);
    ui_grid_append_widgets (grid, ui_sample_link (change->sample_id, "win.open-sample"),
                            ui_label_take (what, NULL), ui_call_badge (change->before),
                            ui_call_badge (change->after), NULL);
  }
  return grid;
}

static char *
verdict_text (const ReferenceComparison *comparison)
{
  int n = comparison->n_changed, of = comparison->n_compared;
  if (of == 0)
    return g_strdup (_ ("There is no case to compare the references on."));
  if (n == 0)
    return g_strdup_printf (
        ngettext ("No call would change in %d recent case.", "No call would change in %d recent cases.", of),
        of);
  return g_strdup_printf (ngettext ("A call would change in %d of %d recent case.",
                                    "A call would change in %d of %d recent cases.", of),
                          n, of);
}

static char *
basis_text (const ReferenceComparison *comparison)
{
  const char *basis = _ ("Only cases that neither reference contains are compared, and nothing is stored.");
  if (isnan (comparison->fetal_fraction_change))
    return g_strdup (basis);
  g_autofree char *points = ui_number_text (100 * comparison->fetal_fraction_change, 2);
  g_autofree char *shift =
      g_strdup_printf (_ ("Their fetal fraction would move by %s percentage points on average."), points);
  return g_strjoin (" ", basis, shift, NULL);
}

static void
ui_comparison_card_class_init (UiComparisonCardClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("manage/comparison-card.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiComparisonCard, verdict);
  gtk_widget_class_bind_template_child (widget_class, UiComparisonCard, basis);
  gtk_widget_class_bind_template_child (widget_class, UiComparisonCard, figures);
  gtk_widget_class_bind_template_child (widget_class, UiComparisonCard, changes);
}

static void
ui_comparison_card_init (UiComparisonCard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
ui_comparison_card_new (const ReferenceComparison *comparison)
{
  UiComparisonCard *self = g_object_new (ui_comparison_card_get_type (), NULL);
  ui_set_sentence (self->verdict, verdict_text (comparison));
  ui_set_sentence (self->basis, basis_text (comparison));
  adw_bin_set_child (self->figures, figures_new (comparison));
  if (comparison->changes->len)
    adw_bin_set_child (self->changes, changes_new (comparison->changes));
  return GTK_WIDGET (self);
}
