/* The laboratory's rules. */
#include "base/i18n.h"
#include "base/resource.h"
#include "report/output-file.h"
#include "ui/commands.h"
#include "ui/form.h"
#include "ui/manage/pages.h"
#include "ui/manage/policy-control.h"
#include "ui/manage/policy-editor.h"
#include "ui/manage/saving.h"
#include "ui/widgets.h"

G_DECLARE_FINAL_TYPE (UiPolicyPage, ui_policy_page, UI, POLICY_PAGE, AdwBin)

struct _UiPolicyPage {
  AdwBin parent;
  AdwComboRow *language;
  GtkBox *approved_languages;
  GtkWidget *risk_table;
};

G_DEFINE_FINAL_TYPE (UiPolicyPage, ui_policy_page, ADW_TYPE_BIN)

static gboolean
has_own_risks (GtkWidget *widget)
{
  return ui_policy (widget)->risks != NULL;
}

static void
refresh (GtkWidget *widget)
{
  g_object_set (UI_POLICY_PAGE (widget)->risk_table, "title",
                has_own_risks (widget) ? _ ("The laboratory’s own table") : _ ("Chorion’s table"), "subtitle",
                _ ("Save a copy to read or edit it, with its sources."), NULL);
}

static gboolean
write_risks (UiRequest *request, GError **error)
{
  return ui_saving_begin (request, error) && output_file_write (request->paths[0], request->data, error);
}

static void
save_risks (GtkWidget *widget)
{
  static const UiTask task = { .changes = TRUE,
                               .failure = N_ ("Could Not Save the Table"),
                               .work = write_risks,
                               .free_data = (GDestroyNotify) g_bytes_unref };
  char *table = policy_risks_text (ui_policy (widget));
  ui_choose (widget, &(UiChooser){ UI_CHOOSE_SAVE, _ ("Save the Risk Table"), "risks.tsv" }, &task,
             g_bytes_new_take (table, strlen (table)));
}

static void
replace_risks (GtkWidget *widget)
{
  UiChooser chooser = { UI_CHOOSE_FILE, _ ("Choose a Risk Table"), NULL, _ ("Tab-separated tables"),
                        "tsv txt" };
  ui_policy_choose_file (widget, "risks", &chooser);
}

static void
reset_risks (GtkWidget *widget, UiRequest *request)
{
  ui_policy_clear_file (widget, "risks");
}

static void
ask_to_reset_risks (GtkWidget *widget)
{
  static const UiTask task = { .done = reset_risks };
  ui_form_present (ui_form_new (widget, &task, NULL, _ ("Use Chorion’s Risk Table"),
                                _ ("Undecided cases will be analysed again with it. To use the laboratory’s "
                                   "table later, save a copy first."),
                                _ ("_Use")));
}

static void
offer_languages (UiPolicyPage *self)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  for (const char *const *code = language_codes (); *code; code++) {
    g_strv_builder_add (builder, language_name (*code));
    gtk_box_append (self->approved_languages, g_object_new (GTK_TYPE_CHECK_BUTTON, "name", *code, "label",
                                                            language_name (*code), NULL));
  }
  g_auto (GStrv) names = g_strv_builder_end (builder);
  policy_control_set_choices (self->language, language_codes (), (const char *const *) names);
}

static void
ui_policy_page_class_init (UiPolicyPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  g_type_ensure (UI_TYPE_POLICY_EDITOR);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("manage/policy-page.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiPolicyPage, language);
  gtk_widget_class_bind_template_child (widget_class, UiPolicyPage, approved_languages);
  gtk_widget_class_bind_template_child (widget_class, UiPolicyPage, risk_table);
}

static void
ui_policy_page_init (UiPolicyPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  static const UiCommand commands[] = {
    { "save", .run = save_risks },
    { "replace", .run = replace_risks },
    { "reset", .run = ask_to_reset_risks, .available = has_own_risks },
    { 0 },
  };
  offer_languages (self);
  ui_commands_install (GTK_WIDGET (self), "risks", commands);
  ui_watch (GTK_WIDGET (self), UI_CHANGE_PROJECT, refresh);
}

GtkWidget *
ui_policy_page_new (void)
{
  return g_object_new (ui_policy_page_get_type (), NULL);
}
