#include "ui/review/import-dialog.h"

#include "base/i18n.h"
#include "ui/choose.h"
#include "ui/notice.h"
#include "ui/review/clinical-labels.h"
#include "ui/review/project-commands.h"
#include "ui/table.h"
#include "ui/widgets.h"

#define MAX_PROBLEMS_SHOWN 20

struct _UiImportDialog {
  AdwWindow parent;
  GtkWidget *confirm, *genome_button, *role_choice, *remarks_area, *remarks;
  GtkLabel *summary;
  GtkDropDown *role;
  AdwBin *table_area;
  UiTable *table;
  GStrv paths;
  ImportPlan *plan;
  char *genome;
};

G_DEFINE_FINAL_TYPE (UiImportDialog, ui_import_dialog, ADW_TYPE_WINDOW)

enum {
  SAMPLE,
  STATE,
  ROLE,
  RUN,
  PATIENT,
  AGE,
  WEEKS,
  FETUSES,
  SCREEN,
  FILE_NAME,
  N_COLUMNS
};

static const UiColumn columns[N_COLUMNS] = {
  { N_ ("Sample"), 14 },
  { N_ ("Status"), .badge = TRUE },
  { N_ ("Role"), 12 },
  { N_ ("Run"), 10 },
  { N_ ("Patient"), 16, .expand = TRUE },
  { N_ ("Age"), 4, .numeric = TRUE },
  { N_ ("Weeks"), 5, .numeric = TRUE },
  { N_ ("Fetuses"), 2, .numeric = TRUE },
  { N_ ("Screened For"), 12 },
  { N_ ("File"), 16, .expand = TRUE },
};

static char *
cell_text (gconstpointer plan, int position, int column, UiTone *tone)
{
  const ImportRow *row = &((const ImportPlan *) plan)->rows[position];
  const Clinical *clinical = &row->clinical;
  switch (column) {
  case SAMPLE:
    return g_strdup (row->sample_id);
  case STATE:
    *tone = row->problem ? UI_TONE_BAD : row->present ? UI_TONE_ABSENT : UI_TONE_GOOD;
    return g_strdup (row->problem ? _ ("Problem") : row->present ? _ ("Already here") : _ ("New"));
  case ROLE:
    return g_strdup (sample_role_label (row->role));
  case RUN:
    return g_strdup (row->run);
  case PATIENT:
    return g_strdup (clinical->patient_name ? clinical->patient_name : clinical->patient_id);
  case AGE:
    return ui_number_text (clinical->maternal_age, 1);
  case WEEKS:
    return clinical_text (clinical, CLINICAL_GESTATIONAL_AGE);
  case FETUSES:
    return clinical_text (clinical, CLINICAL_FETUSES);
  case SCREEN:
    return row->role == ROLE_CASE ? screened_text (clinical) : NULL;
  default:
    return row->file ? g_filename_display_basename (row->file) : NULL;
  }
}

static char *
count_roles (const ImportPlan *plan)
{
  GString *text = g_string_new (NULL);
  for (SampleRole role = 0; role < N_SAMPLE_ROLES; role++) {
    int n = 0;
    for (int i = 0; i < plan->n; i++)
      n += plan->rows[i].role == role && !plan->rows[i].problem;
    if (n > 0)
      g_string_append_printf (text, "%s%s: %d", text->len ? "  ·  " : "", sample_role_label (role), n);
  }
  return g_string_free (text, FALSE);
}

static void
add_remark (UiImportDialog *self, UiTone tone, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  gtk_box_append (GTK_BOX (self->remarks), ui_banner (tone, valid, NULL));
}

static void
show_plan (UiImportDialog *self, ImportPlan *plan)
{
  g_clear_pointer (&self->plan, import_plan_free);
  self->plan = plan;
  ui_table_set_rows (self->table, plan, plan->n, NULL);
  ui_clear (self->remarks);
  int problems = 0;
  gboolean has_cram = FALSE, has_bare = FALSE;
  for (const ImportRow *row = plan->rows; row < plan->rows + plan->n; row++) {
    has_cram |= row->file && g_str_has_suffix (row->file, ".cram");
    has_bare |= row->bare;
    if (row->problem && problems++ < MAX_PROBLEMS_SHOWN)
      add_remark (self, UI_TONE_BAD, row->problem);
  }
  for (int i = 0; plan->notes && plan->notes[i]; i++)
    add_remark (self, UI_TONE_ACCENT, plan->notes[i]);
  g_autofree char *summary = count_roles (plan);
  gtk_label_set_text (self->summary, *summary ? summary : _ ("Nothing here can be imported"));
  gtk_widget_set_visible (self->remarks_area, gtk_widget_get_first_child (self->remarks) != NULL);
  gtk_widget_set_visible (self->genome_button, has_cram);
  gtk_widget_set_visible (self->role_choice, has_bare);
  gtk_widget_set_sensitive (self->confirm, problems < plan->n);
}

gboolean
ui_import_preview (UiRequest *request, GError **error)
{
  request->result = import_preview (request->session, (const char *const *) request->paths,
                                    GPOINTER_TO_INT (request->data), error);
  return request->result != NULL;
}

static void
show_new_plan (GtkWidget *dialog, UiRequest *request)
{
  show_plan (UI_IMPORT_DIALOG (dialog), g_steal_pointer (&request->result));
}

static void
role_chosen (UiImportDialog *self)
{
  static const UiTask task = { .work = ui_import_preview,
                               .done = show_new_plan,
                               .free_result = (GDestroyNotify) import_plan_free };
  gtk_widget_set_sensitive (self->confirm, FALSE);
  ui_run_on_paths (GTK_WIDGET (self), &task, GINT_TO_POINTER (gtk_drop_down_get_selected (self->role)),
                   (const char *const *) self->paths);
}

static void
take_genome (GtkWidget *dialog, UiRequest *request)
{
  UiImportDialog *self = UI_IMPORT_DIALOG (dialog);
  g_free (self->genome);
  self->genome = g_strdup (request->paths[0]);
  g_autofree char *name = g_filename_display_basename (self->genome);
  gtk_button_set_label (GTK_BUTTON (self->genome_button), name);
}

static void
choose_genome (UiImportDialog *self)
{
  static const UiTask task = { .done = take_genome };
  ui_choose (GTK_WIDGET (self),
             &(UiChooser){ UI_CHOOSE_FILE, _ ("Choose the FASTA File That They Were Aligned To") }, &task,
             NULL);
}

typedef struct {
  ImportPlan *plan;
  char *genome;
} Import;

static void
import_free (Import *import)
{
  import_plan_free (import->plan);
  g_free (import->genome);
  g_free (import);
}

static gboolean
import_and_analyse (UiRequest *request, GError **error)
{
  const Import *import = request->data;
  if (!import_samples (request->session, import->plan, &(ImportOptions){ .genome = import->genome },
                       request->job, &request->batch, error))
    return FALSE;
  int n = request->batch.done;
  request->message = g_strdup_printf (ngettext ("Imported %d sample.", "Imported %d samples.", n), n);
  return ui_analyse_waiting (request, error);
}

static void
start_import (UiImportDialog *self)
{
  static const UiTask task = { .changes = TRUE,
                               .progress = N_ ("Adding samples"),
                               .failure = N_ ("Could Not Add the Samples"),
                               .work = import_and_analyse,
                               .free_data = (GDestroyNotify) import_free };
  ui_table_set_rows (self->table, NULL, 0, NULL);
  Import import = { g_steal_pointer (&self->plan), g_steal_pointer (&self->genome) };
  ui_run (GTK_WIDGET (self), &task, g_memdup2 (&import, sizeof import));
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
ui_import_dialog_finalize (GObject *object)
{
  UiImportDialog *self = UI_IMPORT_DIALOG (object);
  g_clear_pointer (&self->plan, import_plan_free);
  g_strfreev (self->paths);
  g_free (self->genome);
  G_OBJECT_CLASS (ui_import_dialog_parent_class)->finalize (object);
}

static void
ui_import_dialog_class_init (UiImportDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  G_OBJECT_CLASS (class)->finalize = ui_import_dialog_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("review/import-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiImportDialog, confirm);
  gtk_widget_class_bind_template_child (widget_class, UiImportDialog, genome_button);
  gtk_widget_class_bind_template_child (widget_class, UiImportDialog, remarks_area);
  gtk_widget_class_bind_template_child (widget_class, UiImportDialog, remarks);
  gtk_widget_class_bind_template_child (widget_class, UiImportDialog, summary);
  gtk_widget_class_bind_template_child (widget_class, UiImportDialog, role);
  gtk_widget_class_bind_template_child (widget_class, UiImportDialog, role_choice);
  gtk_widget_class_bind_template_child (widget_class, UiImportDialog, table_area);
  gtk_widget_class_bind_template_callback (widget_class, start_import);
  gtk_widget_class_bind_template_callback (widget_class, choose_genome);
}

static void
ui_import_dialog_init (UiImportDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->table = UI_TABLE (ui_table_new (_ ("Samples to add"), columns, N_COLUMNS, cell_text));
  adw_bin_set_child (self->table_area, GTK_WIDGET (self->table));
  g_autoptr (GtkStringList) roles = gtk_string_list_new (NULL);
  for (SampleRole role = 0; role <= ROLE_MALE; role++)
    gtk_string_list_append (roles, sample_role_label (role));
  gtk_drop_down_set_model (self->role, G_LIST_MODEL (roles));
}

void
ui_import_dialog_present (GtkWidget *widget, GStrv paths, SampleRole role, ImportPlan *plan)
{
  UiImportDialog *self = g_object_new (UI_TYPE_IMPORT_DIALOG, NULL);
  self->paths = g_strdupv (paths);
  gtk_drop_down_set_selected (self->role, role);
  g_signal_connect_swapped (self->role, "notify::selected", G_CALLBACK (role_chosen), self);
  show_plan (self, plan);
  gtk_widget_grab_focus (self->confirm);
  ui_present_dialog (widget, GTK_WINDOW (self));
}
