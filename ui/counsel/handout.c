#include "ui/counsel/handout.h"

#include "base/i18n.h"
#include "report/output-file.h"
#include "ui/choose.h"
#include "ui/notice.h"
#include "ui/pdf-view.h"
#include "ui/widgets.h"
#include "workflow/counselling.h"

static gboolean
write_handout (UiRequest *request, GError **error)
{
  request->message = g_strdup (_ ("Handout saved"));
  return output_file_write (request->paths[0], request->data, error);
}

static void
close_dialog (GtkWidget *dialog, UiRequest *request)
{
  gtk_window_close (GTK_WINDOW (dialog));
}

static void
save_clicked (GtkWidget *dialog)
{
  static const UiTask task = {
    .changes = TRUE,
    .failure = N_ ("The Handout Was Not Saved"),
    .work = write_handout,
    .done = close_dialog,
    .free_data = (GDestroyNotify) g_bytes_unref,
  };
  UiChooser chooser = { UI_CHOOSE_SAVE, _ ("Save Handout"),
                        g_object_get_data (G_OBJECT (dialog), "file-name"), _ ("PDF documents"), "pdf" };
  ui_choose (dialog, &chooser, &task, g_bytes_ref (g_object_get_data (G_OBJECT (dialog), "pdf")));
}

static void
present (GtkWidget *page, UiRequest *request)
{
  GtkWidget *dialog = g_object_new (GTK_TYPE_WINDOW, "title", _ ("Patient Handout"), "default-width", 860,
                                    "default-height", 700, NULL);
  g_object_set_data_full (G_OBJECT (dialog), "pdf", g_bytes_ref (request->result),
                          (GDestroyNotify) g_bytes_unref);
  g_object_set_data_full (G_OBJECT (dialog), "file-name",
                          output_file_name (request->sample_id, "-handout.pdf"), g_free);

  GtkWidget *header = adw_header_bar_new (),
            *save = ui_button (_ ("Save…"), G_CALLBACK (save_clicked), dialog);
  gtk_widget_add_css_class (save, "suggested-action");
  adw_header_bar_pack_start (ADW_HEADER_BAR (header), save);
  gtk_window_set_titlebar (GTK_WINDOW (dialog), header);

  GtkWidget *view = ui_pdf_view_new ();
  gtk_window_set_child (GTK_WINDOW (dialog), view);
  ui_present_dialog (page, GTK_WINDOW (dialog));
  ui_pdf_view_set (UI_PDF_VIEW (view), request->result);
}

static gboolean
make_handout (UiRequest *request, GError **error)
{
  request->result = counselling_handout (request->session, request->sample_id, error);
  return request->result != NULL;
}

void
counsel_show_handout (GtkWidget *page)
{
  static const UiTask task = {
    .failure = N_ ("No Handout Can Be Made"),
    .work = make_handout,
    .done = present,
    .free_result = (GDestroyNotify) g_bytes_unref,
  };
  ui_run (page, &task, NULL);
}
