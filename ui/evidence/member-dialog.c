#include "ui/evidence/member-dialog.h"

#include "base/i18n.h"
#include "plot/figures.h"
#include "ui/evidence/facts.h"
#include "ui/evidence/figure.h"
#include "ui/notice.h"
#include "ui/widgets.h"

const char *
ui_member_role (const Member *member)
{
  if (member->role == ROLE_CONTROL)
    return _ ("Control");
  return member->role == ROLE_MALE ? _ ("Adult male") : _ ("Training sample");
}

static void
fill_facts (GtkWidget *facts, const Member *member)
{
  ui_fact_column (facts, _ ("Role"), g_strdup (ui_member_role (member)));
  ui_fact_column (facts, _ ("State"), g_strdup (member_state_label (member->state)));
  ui_fact_column (facts, _ ("Reads"), ui_reads_text (member->reads));
  ui_fact_column (facts, "FFY", ui_percent_text (member->ffy, 1));
  ui_fact_column (facts, "FFX", ui_percent_text (member->ffx, 1));
  ui_fact_column (facts, "PREFACE", ui_percent_text (member->preface, 1));
}

void
ui_show_member (GtkWidget *widget, const ReferenceSummary *reference, const char *sample_id)
{
  const Member *member = reference->members;
  while (member < reference->members + reference->n_members && !g_str_equal (member->sample_id, sample_id))
    member++;
  if (member == reference->members + reference->n_members)
    return;

  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (UI_RESOURCE ("evidence/member-dialog.ui"));
  GtkWindow *dialog = GTK_WINDOW (gtk_builder_get_object (builder, "dialog"));
  gtk_window_set_title (dialog, sample_id);
  fill_facts (GTK_WIDGET (gtk_builder_get_object (builder, "facts")), member);
  ui_figure_take (UI_FIGURE (gtk_builder_get_object (builder, "scores")),
                  member->role == ROLE_CONTROL ? plot_controls (reference, sample_id) : NULL, NULL);
  ui_present_dialog (widget, dialog);
}
