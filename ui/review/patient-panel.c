#include "ui/review/patient-panel.h"

#include "base/i18n.h"
#include "report/wording.h"
#include "ui/context.h"
#include "ui/review/clinical-labels.h"
#include "ui/widgets.h"

#include <math.h>

/* Takes over `value`. */
static void
add_fact (GtkWidget *grid, const char *name, char *value)
{
  GtkWidget *title = ui_label (name, "dim-label"), *text = ui_label_take (value, NULL);
  g_object_set (title, "valign", GTK_ALIGN_START, "width-chars", 10, "max-width-chars", 10, NULL);
  g_object_set (text, "valign", GTK_ALIGN_START, "hexpand", TRUE, "max-width-chars", 1, NULL);
  ui_grid_append_widgets (grid, title, text, NULL);
}

static void
add_if_known (GtkWidget *grid, const char *name, char *value)
{
  if (value && *value)
    add_fact (grid, name, value);
  else
    g_free (value);
}

static void
add_pregnancy (GtkWidget *grid, const Clinical *clinical)
{
  add_fact (grid, _ ("Patient ID"), g_strdup (clinical->patient_id));
  add_fact (grid, _ ("Born"), g_strdup (clinical->date_of_birth));
  add_fact (grid, clinical->age_estimated ? _ ("Age (estimated)") : _ ("Age"),
            ui_number_text (floor (clinical->maternal_age), 0));
  if (!isnan (clinical->donor_age))
    add_fact (grid, _ ("Egg donor’s age"), ui_number_text (floor (clinical->donor_age), 0));
  add_fact (grid, _ ("Gestation"), gestation_text (clinical->gestational_weeks));
  add_fact (grid, _ ("Fetuses"), clinical->fetuses ? ui_number_text (clinical->fetuses, 0) : NULL);
  if (!isnan (clinical->weight_kg))
    add_fact (grid, _ ("Weight, kg"), ui_number_text (clinical->weight_kg, 0));
  add_if_known (grid, _ ("Medical history"), history_text (clinical));
  add_fact (grid, _ ("Screened for"), screened_text (clinical));
  if (!ui_policy (grid)->sex_locked)
    add_fact (grid, _ ("X and Y"), g_strdup (sex_consent_title (clinical->sex_chromosomes)));
  add_if_known (grid, _ ("Requester"), g_strdup (clinical->requester));
  add_if_known (grid, _ ("Collected"), g_strdup (clinical->collected));
}

static void
refresh (GtkWidget *panel)
{
  const Clinical *clinical = ui_clinical (panel);
  const CaseView *view = ui_case (panel);
  ui_clear (panel);
  if (!clinical)
    return;
  gboolean is_patient = !view || view->role == ROLE_CASE;
  const char *name = clinical->patient_name ? clinical->patient_name : _ ("No name");
  GtkWidget *heading = ui_label (is_patient ? name : sample_role_label (view->role), "heading");
  gtk_label_set_max_width_chars (GTK_LABEL (heading), 1);
  gtk_box_append (GTK_BOX (panel), heading);

  GtkWidget *grid = ui_grid_new (NULL);
  g_object_set (grid, "column-spacing", 8, "row-spacing", 4, NULL);
  gtk_box_append (GTK_BOX (panel), grid);
  if (is_patient)
    add_pregnancy (grid, clinical);
  if (view) {
    add_if_known (grid, _ ("Run"), g_strdup (view->run));
    add_if_known (grid, _ ("Lot"), g_strdup (view->lot));
  }
}

GtkWidget *
ui_patient_panel_new (void)
{
  GtkWidget *panel = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  gtk_widget_add_css_class (panel, "patient");
  ui_watch (panel, UI_CHANGE_CASE, refresh);
  return panel;
}
