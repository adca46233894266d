#include "ui/evidence/members-table.h"

#include "base/i18n.h"
#include "ui/evidence/member-dialog.h"
#include "ui/table.h"
#include "ui/widgets.h"

enum {
  COLUMN_SAMPLE,
  COLUMN_ROLE,
  COLUMN_STATE,
  COLUMN_READS,
  COLUMN_FFY,
  COLUMN_PREFACE,
  N_COLUMNS
};

static const UiColumn columns[N_COLUMNS] = {
  { N_ ("Sample"), 16, .expand = TRUE },
  { N_ ("Role"), 14 },
  { N_ ("State"), 26, .expand = TRUE, .badge = TRUE },
  { N_ ("Reads"), 11, .numeric = TRUE },
  { N_ ("FFY"), 7, .numeric = TRUE },
  { N_ ("PREFACE"), 8, .numeric = TRUE },
};

static char *
cell_text (gconstpointer rows, int row, int column, UiTone *tone)
{
  const Member *member = ((const Member *const *) rows)[row];
  switch (column) {
  case COLUMN_SAMPLE:
    return g_strdup (*member->sample_id ? member->sample_id : _ ("Hidden"));
  case COLUMN_ROLE:
    return g_strdup (ui_member_role (member));
  case COLUMN_STATE:
    *tone = member->state == MEMBER_USED ? UI_TONE_PLAIN : UI_TONE_WARNING;
    return g_strdup (member_state_label (member->state));
  case COLUMN_READS:
    return ui_reads_text (member->reads);
  default:
    return ui_percent_text (column == COLUMN_FFY ? member->ffy : member->preface, 1);
  }
}

static void
row_activated (UiTable *table, int row)
{
  const Member *const *members = ui_table_get_rows (table);
  gtk_widget_activate_action (GTK_WIDGET (table), "reference.show-member", "s", members[row]->sample_id);
}

GtkWidget *
ui_members_table_new (void)
{
  GtkWidget *table = ui_table_new (_ ("Samples of the reference"), columns, N_COLUMNS, cell_text);
  g_signal_connect (table, "activated", G_CALLBACK (row_activated), NULL);
  return table;
}

void
ui_members_table_show (GtkWidget *table, const ReferenceSummary *summary)
{
  const Member **rows = g_new (const Member *, summary->n_members);
  int n = 0;
  for (int used = FALSE; used <= TRUE; used++)
    for (int i = 0; i < summary->n_members; i++)
      if ((summary->members[i].state == MEMBER_USED) == used)
        rows[n++] = &summary->members[i];
  ui_table_set_rows (UI_TABLE (table), rows, n, g_free);
}
