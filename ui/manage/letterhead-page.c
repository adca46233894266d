/* The letterhead, beside a page that shows it. */
#include "base/i18n.h"
#include "ui/commands.h"
#include "ui/manage/pages.h"
#include "ui/manage/policy-control.h"
#include "ui/manage/policy-editor.h"
#include "ui/pdf-view.h"
#include "ui/widgets.h"
#include "workflow/specimen.h"

G_DECLARE_FINAL_TYPE (UiLetterheadPage, ui_letterhead_page, UI, LETTERHEAD_PAGE, AdwBin)

struct _UiLetterheadPage {
  AdwBin parent;
  UiPolicyEditor *editor;
  AdwComboRow *letter_paper;
  UiPdfView *preview;
  GtkLabel *problem;
};

G_DEFINE_FINAL_TYPE (UiLetterheadPage, ui_letterhead_page, ADW_TYPE_BIN)

typedef struct {
  GBytes *pdf;
  GError *problem; /* such as a character that no font has */
} Specimen;

static void
specimen_free (gpointer data)
{
  Specimen *specimen = data;
  g_bytes_unref (specimen->pdf);
  g_clear_error (&specimen->problem);
  g_free (specimen);
}

static gboolean
render_specimen (UiRequest *request, GError **error)
{
  Specimen *specimen = request->result = g_new0 (Specimen, 1);
  specimen->pdf = letterhead_specimen (request->data, &specimen->problem);
  return TRUE;
}

static void
show_specimen (GtkWidget *widget, UiRequest *request)
{
  UiLetterheadPage *self = UI_LETTERHEAD_PAGE (widget);
  const Specimen *specimen = request->result;
  gtk_label_set_text (self->problem, specimen->problem ? specimen->problem->message : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->problem), specimen->problem != NULL);
  ui_pdf_view_set (self->preview, specimen->pdf);
}

static void
show_preview (UiLetterheadPage *self)
{
  static const UiTask task = { .work = render_specimen,
                               .done = show_specimen,
                               .free_data = (GDestroyNotify) policy_free,
                               .free_result = specimen_free };
  const Policy *saved = ui_policy (GTK_WIDGET (self));
  g_autofree char *letter_paper = ui_policy_editor_read (self->editor, "letter_paper");
  Policy draft = {
    .laboratory = ui_policy_editor_read (self->editor, "laboratory"),
    .address = ui_policy_editor_read (self->editor, "address"),
    .contact = ui_policy_editor_read (self->editor, "contact"),
    .letter_paper = g_str_equal (letter_paper, "on"),
    .language = g_strdup (saved->language),
    .logo = saved->logo ? g_bytes_ref (saved->logo) : NULL,
  };
  ui_run (GTK_WIDGET (self), &task, g_memdup2 (&draft, sizeof draft));
}

static void
choose_logo (GtkWidget *widget)
{
  ui_policy_choose_file (widget, "logo",
                         &(UiChooser){ UI_CHOOSE_FILE, _ ("Choose a Logo"), NULL, _ ("PNG images"), "png" });
}

static void
remove_logo (GtkWidget *widget)
{
  ui_policy_clear_file (widget, "logo");
}

static gboolean
has_logo (GtkWidget *widget)
{
  return ui_policy (widget)->logo != NULL;
}

static void
ui_letterhead_page_class_init (UiLetterheadPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  g_type_ensure (UI_TYPE_POLICY_EDITOR);
  g_type_ensure (UI_TYPE_PDF_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("manage/letterhead-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiLetterheadPage, editor);
  gtk_widget_class_bind_template_child (widget_class, UiLetterheadPage, letter_paper);
  gtk_widget_class_bind_template_child (widget_class, UiLetterheadPage, preview);
  gtk_widget_class_bind_template_child (widget_class, UiLetterheadPage, problem);
  gtk_widget_class_bind_template_callback (widget_class, show_preview);
}

static void
ui_letterhead_page_init (UiLetterheadPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  static const UiCommand commands[] = {
    { "choose", .run = choose_logo },
    { "remove", .run = remove_logo, .available = has_logo },
    { 0 },
  };
  policy_control_set_choices (self->letter_paper, (const char *[]){ "off", "on", NULL },
                              (const char *[]){ _ ("A4"), _ ("US Letter"), NULL });
  ui_commands_install (GTK_WIDGET (self), "logo", commands);
}

GtkWidget *
ui_letterhead_page_new (void)
{
  return g_object_new (ui_letterhead_page_get_type (), NULL);
}
