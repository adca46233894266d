#include "ui/counsel/what-if.h"

#include "base/i18n.h"
#include "ui/widgets.h"

#include <math.h>

struct _CounselWhatIf {
  GtkBox parent_instance;
  GtkEntry *age, *gestation, *prior;
  GtkLabel *age_label, *problem;
  GtkWidget *reset;
  int common; /* the condition's place in common_chroms */
};

G_DEFINE_FINAL_TYPE (CounselWhatIf, counsel_what_if, GTK_TYPE_BOX)

static guint changed_signal;

static ClinicalField
age_field (const Clinical *clinical)
{
  return isnan (clinical->donor_age) ? CLINICAL_MATERNAL_AGE : CLINICAL_DONOR_AGE;
}

static gboolean
is_filled (GtkEntry *entry)
{
  return gtk_entry_get_text_length (entry) > 0;
}

static void
entry_changed (CounselWhatIf *self)
{
  gtk_widget_set_sensitive (self->reset,
                            is_filled (self->age) || is_filled (self->gestation) || is_filled (self->prior));
  g_signal_emit (self, changed_signal, 0);
}

static void
reset_clicked (CounselWhatIf *self)
{
  gtk_editable_set_text (GTK_EDITABLE (self->age), "");
  gtk_editable_set_text (GTK_EDITABLE (self->gestation), "");
  gtk_editable_set_text (GTK_EDITABLE (self->prior), "");
}

void
counsel_what_if_start (CounselWhatIf *self, const Clinical *recorded)
{
  gboolean donor = age_field (recorded) == CLINICAL_DONOR_AGE;
  g_autofree char *age = ui_number_text (floor (donor ? recorded->donor_age : recorded->maternal_age), 0);
  g_autofree char *gestation = clinical_text (recorded, CLINICAL_GESTATIONAL_AGE);
  gtk_label_set_text (self->age_label, donor ? _ ("Egg donor’s age") : _ ("Maternal age"));
  ui_named (GTK_WIDGET (self->age), gtk_label_get_text (self->age_label));
  gtk_entry_set_placeholder_text (self->age, age);
  gtk_entry_set_placeholder_text (self->gestation, gestation);
  reset_clicked (self);
}

void
counsel_what_if_set_condition (CounselWhatIf *self, int condition)
{
  int common = chrom_common_index (condition);
  gboolean another = common != self->common;
  self->common = common;
  gtk_widget_set_sensitive (GTK_WIDGET (self->prior), common >= 0);
  if (another)
    gtk_editable_set_text (GTK_EDITABLE (self->prior), "");
}

static void
apply_entry (GtkEntry *entry, Clinical *clinical, ClinicalField field, GError **error)
{
  if (*error || !is_filled (entry) ||
      clinical_set (clinical, field, gtk_editable_get_text (GTK_EDITABLE (entry)), error))
    gtk_widget_remove_css_class (GTK_WIDGET (entry), "error");
  else
    gtk_widget_add_css_class (GTK_WIDGET (entry), "error");
}

gboolean
counsel_what_if_apply (CounselWhatIf *self, Clinical *clinical)
{
  /* A recorded chance from other screening would hide the effect of another age. */
  for (int i = 0; i < N_COMMON; i++)
    clinical->prior[i] = NAN;

  g_autoptr (GError) error = NULL;
  apply_entry (self->age, clinical, age_field (clinical), &error);
  apply_entry (self->gestation, clinical, CLINICAL_GESTATIONAL_AGE, &error);
  apply_entry (self->prior, clinical, CLINICAL_PRIOR_21 + MAX (self->common, 0), &error);
  gtk_label_set_text (self->problem, error ? error->message : "");
  gtk_widget_set_visible (GTK_WIDGET (self->problem), error != NULL);
  return !error && gtk_widget_get_sensitive (self->reset);
}

static void
counsel_what_if_class_init (CounselWhatIfClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("counsel/what-if.ui"));
  gtk_widget_class_bind_template_child (widget_class, CounselWhatIf, age);
  gtk_widget_class_bind_template_child (widget_class, CounselWhatIf, age_label);
  gtk_widget_class_bind_template_child (widget_class, CounselWhatIf, gestation);
  gtk_widget_class_bind_template_child (widget_class, CounselWhatIf, prior);
  gtk_widget_class_bind_template_child (widget_class, CounselWhatIf, problem);
  gtk_widget_class_bind_template_child (widget_class, CounselWhatIf, reset);
  gtk_widget_class_bind_template_callback (widget_class, entry_changed);
  gtk_widget_class_bind_template_callback (widget_class, reset_clicked);
}

static void
counsel_what_if_init (CounselWhatIf *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
