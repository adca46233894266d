#include "ui/review/pages.h"

#include "base/i18n.h"
#include "ui/context.h"
#include "ui/widgets.h"
#include "workflow/audit.h"

static GtkWidget *
entries_card (const CaseView *view)
{
  GtkWidget *grid = ui_grid_new (_ ("When"), _ ("Who"), _ ("What"), _ ("Details"), NULL);
  for (guint i = 0; i < view->history->len; i++) {
    const AuditEntry *entry = view->history->pdata[i];
    GtkWidget *cells[] = { ui_label_take (ui_time_text (entry->time), NULL), ui_label (entry->user, NULL),
                           ui_label (audit_action_label (entry->action), NULL),
                           ui_label_take (audit_detail_text (entry), "dim-label") };
    for (gsize column = 0; column < G_N_ELEMENTS (cells); column++)
      g_object_set (cells[column], "valign", GTK_ALIGN_START, "wrap", column == 3, "hexpand", column == 3,
                    NULL);
    ui_grid_append_widgets (grid, cells[0], cells[1], cells[2], cells[3], NULL);
  }
  GtkWidget *card = ui_card (NULL);
  gtk_box_append (GTK_BOX (card), grid);
  return card;
}

static GtkWidget *
source_card (const CaseView *view)
{
  GtkWidget *card = ui_card (NULL), *grid = ui_grid_new (NULL);
  ui_grid_append_widgets (grid, ui_label (_ ("File"), "dim-label"),
                          ui_label_take (view->file ? g_filename_display_name (view->file) : NULL, NULL),
                          NULL);
  ui_grid_append_widgets (grid, ui_label (_ ("Instrument"), "dim-label"), ui_label (view->instrument, NULL),
                          NULL);
  gtk_box_append (GTK_BOX (card), grid);
  return card;
}

static void
refresh (GtkWidget *column)
{
  const CaseView *view = ui_case (column);
  ui_clear (column);
  if (!view)
    return;
  gtk_box_append (GTK_BOX (column), source_card (view));
  gtk_box_append (GTK_BOX (column), entries_card (view));
}

GtkWidget *
ui_history_page_new (void)
{
  GtkWidget *column = gtk_box_new (GTK_ORIENTATION_VERTICAL, 14);
  ui_watch (column, UI_CHANGE_CASE, refresh);
  return ui_scrolled_page (column, 1400);
}
