#include "ui/review/pages.h"

#include "base/error.h"
#include "base/i18n.h"
#include "ui/badge.h"
#include "ui/pdf-view.h"
#include "ui/review/case-commands.h"
#include "ui/task.h"
#include "ui/widgets.h"
#include "workflow/counselling.h"
#include "workflow/exports.h"
#include "workflow/signing.h"

#define DRAFT (-1)
#define NEWEST 0
#define EDITION_KEY "edition"

#define UI_TYPE_REPORT_PAGE (ui_report_page_get_type ())
G_DECLARE_FINAL_TYPE (UiReportPage, ui_report_page, UI, REPORT_PAGE, GtkBox)

struct _UiReportPage {
  GtkBox parent;
  GtkWidget *versions, *document;
  AdwBin *notice;
  char *shown; /* what the page was made from, so that a change elsewhere does not scroll it away */
};

G_DEFINE_FINAL_TYPE (UiReportPage, ui_report_page, GTK_TYPE_BOX)

typedef struct {
  int version;     /* or DRAFT, or NEWEST */
  gboolean letter; /* to the clinician, in place of the report */
} Edition;

typedef struct {
  GBytes *pdf;
  char *why_not;
} Document;

static void
document_free (Document *document)
{
  g_bytes_unref (document->pdf);
  g_free (document->why_not);
  g_free (document);
}

static GBytes *
newest_for_counsellor (Session *session, const char *sample_id, GError **error)
{
  g_autoptr (CounsellingView) view = counselling_open (session, sample_id, error);
  if (view && view->report.state == REPORT_WITHDRAWN)
    fail (error, CHORION_ERROR_RULE, _ ("This report has been withdrawn. Do not rely on it."));
  return view && view->report.state != REPORT_WITHDRAWN
             ? export_report_pdf (session, sample_id, NEWEST, error)
             : NULL;
}

static gboolean
read_document (UiRequest *request, GError **unused)
{
  const Edition *edition = request->data;
  g_autoptr (GError) error = NULL;
  Document *document = request->result = g_new0 (Document, 1);
  if (edition->version == DRAFT)
    document->pdf =
        (edition->letter ? letter_draft : report_draft) (request->session, request->sample_id, &error);
  else if (edition->version == NEWEST)
    document->pdf = newest_for_counsellor (request->session, request->sample_id, &error);
  else
    document->pdf = (edition->letter ? export_letter_pdf : export_report_pdf) (
        request->session, request->sample_id, edition->version, &error);
  document->why_not = error ? g_strdup (error->message) : NULL;
  return TRUE;
}

static void
show_document (GtkWidget *page, UiRequest *request)
{
  UiReportPage *self = UI_REPORT_PAGE (page);
  const Document *document = request->result;
  ui_pdf_view_set (UI_PDF_VIEW (self->document), document->pdf);
  if (document->why_not)
    adw_bin_set_child (self->notice, ui_banner (UI_TONE_WARNING, document->why_not, NULL));
}

static GtkWidget *
version_notice (const CaseView *view, int version)
{
  for (guint i = 0; view && i < view->reports->len; i++) {
    const ReportRow *report = view->reports->pdata[i];
    if (report->version != version || report->state == REPORT_CURRENT)
      continue;
    g_autofree char *text =
        report->state == REPORT_WITHDRAWN
            ? g_strdup_printf (_ ("This version was withdrawn: “%s”"), report->withdrawal_reason)
            : g_strdup (_ ("A later version supersedes this one."));
    return ui_banner (UI_TONE_BAD, text, NULL);
  }
  return NULL;
}

static void
show_edition (UiReportPage *self, const Edition *edition)
{
  static const UiTask task = { .work = read_document,
                               .done = show_document,
                               .free_data = g_free,
                               .free_result = (GDestroyNotify) document_free };
  ui_pdf_view_set (UI_PDF_VIEW (self->document), NULL);
  adw_bin_set_child (self->notice, version_notice (ui_case (GTK_WIDGET (self)), edition->version));
  ui_run (GTK_WIDGET (self), &task, g_memdup2 (edition, sizeof *edition));
}

static void
version_toggled (UiReportPage *self, GtkToggleButton *button)
{
  if (gtk_toggle_button_get_active (button))
    show_edition (self, g_object_get_data (G_OBJECT (button), EDITION_KEY));
}

static void
offer (UiReportPage *self, Edition edition, const char *title)
{
  GtkWidget *first = gtk_widget_get_first_child (self->versions);
  GtkToggleButton *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", title, "group", first, NULL);
  g_object_set_data_full (G_OBJECT (button), EDITION_KEY, g_memdup2 (&edition, sizeof edition), g_free);
  g_signal_connect_swapped (button, "toggled", G_CALLBACK (version_toggled), self);
  gtk_box_append (GTK_BOX (self->versions), GTK_WIDGET (button));
  gtk_widget_set_visible (self->versions, first != NULL);
  gtk_toggle_button_set_active (button, first == NULL);
}

static void
offer_version (UiReportPage *self, int version, const char *title, gboolean has_letter)
{
  offer (self, (Edition){ version }, title);
  if (has_letter)
    offer (self, (Edition){ version, TRUE }, _ ("Its Letter to the Clinician"));
}

static void
refresh (GtkWidget *page)
{
  UiReportPage *self = UI_REPORT_PAGE (page);
  const CaseView *view = ui_case (page);
  if (!ui_sample_id (page))
    return;
  g_autofree char *key =
      view ? g_strdup_printf ("%s %" G_GINT64_FORMAT " %d", view->sample_id, view->token, view->status)
           : NULL;
  if (key && g_strcmp0 (key, self->shown) == 0)
    return;
  g_free (self->shown);
  self->shown = g_steal_pointer (&key);
  ui_clear (self->versions);
  if (!view)
    offer_version (self, NEWEST, _ ("Signed"), FALSE);
  else if (view->status != CASE_SIGNED)
    offer_version (self, DRAFT, _ ("Draft"), ui_needs_letter (view));
  for (guint i = 0; view && i < view->reports->len; i++) {
    const ReportRow *report = view->reports->pdata[i];
    g_autofree char *title =
        g_strdup_printf (_ ("Version %d: %s"), report->version, report_state_label (report->state));
    offer_version (self, report->version, title, report->has_letter);
  }
}

static void
forget (UiReportPage *self)
{
  g_clear_pointer (&self->shown, g_free);
}

static void
ui_report_page_class_init (UiReportPageClass *class)
{
}

static void
ui_report_page_init (UiReportPage *self)
{
  self->versions =
      g_object_new (GTK_TYPE_BOX, "halign", GTK_ALIGN_CENTER, "margin-top", 8, "margin-bottom", 8, NULL);
  gtk_widget_add_css_class (self->versions, "linked");
  gtk_box_append (GTK_BOX (self), self->versions);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->notice = ADW_BIN (adw_bin_new ())));
  gtk_box_append (GTK_BOX (self), self->document = ui_pdf_view_new ());
  g_signal_connect (self, "unmap", G_CALLBACK (forget), NULL);
  ui_watch (GTK_WIDGET (self), UI_CHANGE_CASE, refresh);
}

GtkWidget *
ui_report_page_new (void)
{
  return g_object_new (UI_TYPE_REPORT_PAGE, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
}
