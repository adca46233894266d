#include "ui/counsel/finding-card.h"

#include "base/i18n.h"
#include "plot/figures.h"
#include "report/wording.h"
#include "screen/names.h"
#include "ui/badge.h"
#include "ui/evidence/canvas.h"
#include "ui/widgets.h"

#include <math.h>

#define ICON_ARRAY_HEIGHT 200

static GtkWidget *
make_icon_array (const char *title, double chance)
{
  GtkWidget *canvas = ui_canvas_new (ICON_ARRAY_HEIGHT);
  ui_canvas_take (UI_CANVAS (canvas), plot_icon_array (title, chance));
  return canvas;
}

/* Takes `note`. */
static void
add_chance (GtkGrid *grid, int column, const char *title, double chance, char *note)
{
  gtk_grid_attach (grid, ui_label (title, "column-heading"), column, 0, 1, 1);
  gtk_grid_attach (grid, ui_label_take (chance_text (chance), "title-1"), column, 1, 1, 1);
  GtkWidget *remark = ui_label_take (note, NULL);
  g_object_set (remark, "valign", GTK_ALIGN_START, "margin-bottom", 8, NULL);
  gtk_grid_attach (grid, remark, column, 2, 1, 1);
  if (!isnan (chance))
    gtk_grid_attach (grid, make_icon_array (title, chance), column, 3, 1, 1);
}

static char *
after_note (const Finding *finding)
{
  g_autofree char *value = finding_predictive_value (finding);
  if (!value)
    return g_strdup (_ ("No chance can be given"));
  if (!(finding->ppv > 0.9 && finding->ppv <= 0.99))
    return g_strdup_printf (_ ("%s: how often such a result is right"), value);
  g_autofree char *wrong = chance_text (1 - finding->ppv);
  return g_strdup_printf (_ ("%s: about %s is a false alarm"), value, wrong);
}

static GtkWidget *
make_chances (const Finding *finding)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE, "column-spacing", 24,
                                "row-spacing", 2, "margin-top", 8, NULL);
  add_chance (grid, 0, _ ("Chance before the test"), finding->before,
              g_strdup_printf (_ ("From %s"), prior_source_label (finding->prior_source)));
  add_chance (grid, 1, _ ("Chance after the test"), finding->after, after_note (finding));
  return GTK_WIDGET (grid);
}

static GtkWidget *
make_heading (const Finding *finding, gboolean supposed)
{
  g_autofree char *title = finding_title (finding), *subtitle = finding_subtitle (finding);
  GtkWidget *name = ui_label_take (g_strjoin (" · ", title, subtitle, NULL), "title-4");
  gtk_widget_set_hexpand (name, TRUE);
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "spacing", 12, "height-request", 26, NULL);
  gtk_box_append (box, name);
  if (supposed)
    gtk_box_append (box, ui_badge_new (UI_TONE_ACCENT, _ ("What if: not the signed result")));
  return GTK_WIDGET (box);
}

GtkWidget *
counsel_finding_card (const CaseResult *result, const Finding *finding, gboolean supposed)
{
  GtkBox *card = GTK_BOX (ui_card (NULL));
  gtk_box_append (card, make_heading (finding, supposed));
  char *detail = finding_detail (result, finding);
  if (detail)
    gtk_box_append (card, ui_label_take (detail, "heading"));
  gtk_box_append (card, ui_label_take (finding_meaning (result, finding), NULL));
  if (!isnan (finding->before))
    gtk_box_append (card, make_chances (finding));
  return GTK_WIDGET (card);
}
