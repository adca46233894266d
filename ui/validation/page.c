#include "ui/validation/page.h"

#include "base/error.h"
#include "base/i18n.h"
#include "report/output-file.h"
#include "screen/names.h"
#include "ui/choose.h"
#include "ui/evidence/figure.h"
#include "ui/validation/table-card.h"
#include "ui/widgets.h"
#include "ui/window-private.h"
#include "workflow/validation/validate.h"

#define FIGURE_HEIGHT 320
#define PAGE_WIDTH 1400

struct _UiValidationPage {
  AdwBin parent_instance;
  GtkWidget *tools, *save, *validate;
  GtkDropDown *reference, *subject;
  GtkStringList *references; /* from the first to the newest */
  GtkStringList *subjects;   /* the summary, then each of common_chroms */
  GtkLabel *date;
  AdwBin *content;
  ValidationReport *report; /* NULL if the chosen reference has no validation */
};

G_DEFINE_FINAL_TYPE (UiValidationPage, ui_validation_page, ADW_TYPE_BIN)

static int
chosen_reference (UiValidationPage *self)
{
  return (int) (gtk_drop_down_get_selected (self->reference) + 1);
}

static void
append_table (GtkBox *box, const Validation *validation, ValidationTableKind kind, int common)
{
  g_autoptr (ValidationTable) table = validation_table (validation, kind, common);
  if (table)
    gtk_box_append (box, ui_validation_table_card (table));
}

static void
append_summary (GtkBox *box, const ValidationReport *report)
{
  gtk_box_append (box, ui_label_take (validation_scope (report->validation), NULL));
  append_table (box, report->validation, VALIDATION_SUMMARY, 0);
  append_table (box, report->validation, VALIDATION_SUMMARY_KNOWN, 0);
  GtkWidget *card = ui_card (_ ("What this does not show"));
  g_auto (GStrv) cautions = validation_cautions (report->validation);
  for (char **caution = cautions; *caution; caution++)
    gtk_box_append (GTK_BOX (card), ui_label (*caution, NULL));
  gtk_box_append (box, card);
}

static void
append_trisomy (GtkBox *box, const ValidationReport *report, int common)
{
  GtkGrid *grid =
      g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE, "column-spacing", 12, "row-spacing", 12, NULL);
  for (int figure = 0, place = 0; figure < N_VALIDATION_FIGURES; figure++) {
    Plot *plot = validation_report_figure (report, figure, common);
    if (!plot)
      continue;
    GtkWidget *card = ui_figure_new (FIGURE_HEIGHT);
    ui_figure_take (UI_FIGURE (card), plot, NULL);
    gtk_grid_attach (grid, card, place % 2, place / 2, 1, 1);
    place++;
  }
  gtk_box_append (box, GTK_WIDGET (grid));
  for (ValidationTableKind kind = VALIDATION_METHODS; kind < N_VALIDATION_TABLES; kind++)
    append_table (box, report->validation, kind, common);
}

static void
show_report (UiValidationPage *self)
{
  const ValidationReport *report = self->report;
  g_autofree char *time = report ? ui_time_text (report->created) : NULL;
  g_autofree char *date = report ? g_strdup_printf (_ ("Validated %s"), time) : NULL;
  gtk_label_set_text (self->date, date);
  gtk_widget_set_sensitive (self->save, report != NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->subject), report != NULL);
  if (!report) {
    adw_bin_set_child (
        self->content,
        ui_empty_state (UI_VALIDATION_ICON, _ ("Not validated yet"),
                        _ ("Choose Validate to measure this reference’s sensitivity, specificity and limit "
                           "of detection on your own samples. It can take a few minutes.")));
    return;
  }
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 12);
  guint subject = gtk_drop_down_get_selected (self->subject);
  if (subject == 0)
    append_summary (GTK_BOX (box), report);
  else
    append_trisomy (GTK_BOX (box), report, (int) subject - 1);
  adw_bin_set_child (self->content, ui_scrolled_page (box, PAGE_WIDTH));
}

static gboolean
read_report (UiRequest *request, GError **error)
{
  g_autoptr (GError) problem = NULL;
  request->result = validation_get (request->session, GPOINTER_TO_INT (request->data), &problem);
  if (request->result || g_error_matches (problem, CHORION_ERROR, CHORION_ERROR_NOT_FOUND))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&problem));
  return FALSE;
}

/* The same validation again leaves the page as it is scrolled. */
static void
take_report (GtkWidget *owner, UiRequest *request)
{
  UiValidationPage *self = UI_VALIDATION_PAGE (owner);
  const ValidationReport *next = request->result;
  if (next && self->report && next->reference == self->report->reference &&
      next->created == self->report->created)
    return;
  validation_report_free (self->report);
  self->report = g_steal_pointer (&request->result);
  show_report (self);
}

static void
load (UiValidationPage *self)
{
  static const UiTask task = { .work = read_report,
                               .done = take_report,
                               .free_result = (GDestroyNotify) validation_report_free };
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    ui_run (GTK_WIDGET (self), &task, GINT_TO_POINTER (chosen_reference (self)));
}

static void
refresh (GtkWidget *widget)
{
  UiValidationPage *self = UI_VALIDATION_PAGE (widget);
  int newest = ui_state (widget)->newest_reference;
  gtk_widget_set_visible (self->tools, newest > 0);
  gtk_widget_set_sensitive (self->validate, !ui_state (widget)->read_only);
  if (newest == 0) {
    adw_bin_set_child (self->content, ui_empty_state (UI_VALIDATION_ICON, _ ("Nothing to validate"),
                                                      _ ("Add your controls and build a reference first.")));
    return;
  }
  for (int listed = (int) g_list_model_get_n_items (G_LIST_MODEL (self->references)); listed < newest;
       listed++) {
    gtk_string_list_take (self->references, g_strdup_printf (_ ("Reference %d"), listed + 1));
    gtk_drop_down_set_selected (self->reference, listed);
  }
  load (self);
}

static gboolean
run_validation (UiRequest *request, GError **error)
{
  return validate_reference (request->session, GPOINTER_TO_INT (request->data), request->job, error);
}

static void
validate_clicked (UiValidationPage *self)
{
  static const UiTask task = { .changes = TRUE,
                               .progress = N_ ("Validating the reference"),
                               .failure = N_ ("The reference could not be validated"),
                               .work = run_validation };
  if (ui_window_is_free (GTK_WIDGET (self)))
    ui_run (GTK_WIDGET (self), &task, GINT_TO_POINTER (chosen_reference (self)));
}

static gboolean
write_pdf (UiRequest *request, GError **error)
{
  g_autoptr (GBytes) pdf = validation_pdf (request->session, GPOINTER_TO_INT (request->data), error);
  request->message = g_strdup (_ ("The validation report is saved."));
  return pdf && output_file_write (request->paths[0], pdf, error);
}

static void
save_clicked (UiValidationPage *self)
{
  static const UiTask task = { .changes = TRUE,
                               .failure = N_ ("The report could not be saved"),
                               .work = write_pdf };
  g_autofree char *name = g_strdup_printf ("validation-%d.pdf", self->report->reference);
  UiChooser chooser = { UI_CHOOSE_SAVE, _ ("Save the validation report"), name, _ ("PDF documents"), "pdf" };
  ui_choose (GTK_WIDGET (self), &chooser, &task, GINT_TO_POINTER (self->report->reference));
}

static void
ui_validation_page_finalize (GObject *object)
{
  validation_report_free (UI_VALIDATION_PAGE (object)->report);
  G_OBJECT_CLASS (ui_validation_page_parent_class)->finalize (object);
}

static void
ui_validation_page_class_init (UiValidationPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = ui_validation_page_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("validation/page.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiValidationPage, tools);
  gtk_widget_class_bind_template_child (widget_class, UiValidationPage, save);
  gtk_widget_class_bind_template_child (widget_class, UiValidationPage, validate);
  gtk_widget_class_bind_template_child (widget_class, UiValidationPage, reference);
  gtk_widget_class_bind_template_child (widget_class, UiValidationPage, subject);
  gtk_widget_class_bind_template_child (widget_class, UiValidationPage, references);
  gtk_widget_class_bind_template_child (widget_class, UiValidationPage, subjects);
  gtk_widget_class_bind_template_child (widget_class, UiValidationPage, date);
  gtk_widget_class_bind_template_child (widget_class, UiValidationPage, content);
  gtk_widget_class_bind_template_callback (widget_class, load);
  gtk_widget_class_bind_template_callback (widget_class, show_report);
  gtk_widget_class_bind_template_callback (widget_class, save_clicked);
  gtk_widget_class_bind_template_callback (widget_class, validate_clicked);
}

static void
ui_validation_page_init (UiValidationPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_string_list_append (self->subjects, _ ("Summary"));
  for (int common = 0; common < N_COMMON; common++)
    gtk_string_list_take (self->subjects, condition_label (common_chroms[common]));
  ui_watch (GTK_WIDGET (self), UI_CHANGE_PROJECT, refresh);
}

GtkWidget *
ui_validation_page_new (void)
{
  return g_object_new (UI_TYPE_VALIDATION_PAGE, NULL);
}
