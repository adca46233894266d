#include "ui/review/summary-cards.h"

#include "base/i18n.h"
#include "report/wording.h"
#include "screen/names.h"
#include "ui/badge.h"
#include "ui/review/case-commands.h"
#include "ui/widgets.h"

#define MOST_SENTENCES 4

/* Takes over `sentence`, which may be NULL. A failed sample says the same of every condition. */
static void
add_once (GPtrArray *sentences, char *sentence)
{
  if (sentence && !g_ptr_array_find_with_equal_func (sentences, sentence, g_str_equal, NULL))
    g_ptr_array_add (sentences, sentence);
  else
    g_free (sentence);
}

static char *
remedy_sentence (const CaseView *view, int condition)
{
  if (remedy_is_ruled_out (suggest_remedy (view->analysis, condition), view->failed_before))
    return g_strdup (_ ("An earlier sample gave no result either: refer, rather than draw blood again."));
  return explain_remedy (view->analysis, condition);
}

static void
add_sentences (GtkWidget *card, const CaseView *view)
{
  CaseResult result = case_view_result (view);
  Finding findings[N_CONDITIONS];
  int n = result_summary (&result, findings);
  g_autoptr (GPtrArray) causes = g_ptr_array_new_with_free_func (g_free),
                        remedies = g_ptr_array_new_with_free_func (g_free);
  static const Call gravest_first[] = { CALL_HIGH_RISK, CALL_GREY_ZONE, CALL_NO_CALL, CALL_LOW_RISK };
  for (gsize k = 0; k < G_N_ELEMENTS (gravest_first); k++)
    for (int i = 0; i < n; i++)
      if (view->analysis->risk[findings[i].condition].call == gravest_first[k]) {
        add_once (causes, explain_condition (view->analysis, findings[i].condition));
        add_once (remedies, remedy_sentence (view, findings[i].condition));
      }
  for (guint i = 0; i < MIN (causes->len, MOST_SENTENCES); i++)
    gtk_box_append (GTK_BOX (card), ui_label (causes->pdata[i], NULL));
  if (causes->len > MOST_SENTENCES)
    gtk_box_append (GTK_BOX (card), ui_label (_ ("There is more under Chromosomes."), "dim-label"));
  if (remedies->len > 0)
    gtk_box_append (GTK_BOX (card), ui_label (remedies->pdata[0], "remedy"));
}

/* The flags that the calls themselves do not already show. */
static void
add_flags (GtkWidget *card, const CaseView *view)
{
  GtkFlowBox *flags = NULL;
  for (Flag flag = FLAG_NO_CALL + 1; flag < N_FLAGS; flag++) {
    if (!(view->flags & 1 << flag))
      continue;
    if (!flags) {
      flags = g_object_new (GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "can-focus", FALSE,
                            "can-target", FALSE, "column-spacing", 6, "row-spacing", 6, NULL);
      gtk_widget_add_css_class (GTK_WIDGET (flags), "flags");
      gtk_box_append (GTK_BOX (card), GTK_WIDGET (flags));
    }
    gboolean grave = flag == FLAG_TUMOUR_PATTERN || flag == FLAG_SEX_DIFFERS || flag == FLAG_SAME_READS;
    gtk_flow_box_append (flags, ui_badge_new (grave ? UI_TONE_BAD : UI_TONE_ACCENT, flag_label (flag)));
  }
}

static void
add_unasked (GtkWidget *card, const CaseView *view)
{
  g_autoptr (GString) found = g_string_new (NULL);
  for (int condition = 0; condition < N_CONDITIONS; condition++)
    if (!(view->asked & 1 << condition) && view->analysis->risk[condition].call == CALL_HIGH_RISK) {
      g_autofree char *name = condition_label (condition);
      g_string_append_printf (found, "%s%s", found->len ? ", " : "", name);
    }
  if (found->len > 0)
    gtk_box_append (
        GTK_BOX (card),
        ui_label_take (
            g_strdup_printf (_ ("High risk, but not asked for and so not reported: %s."), found->str),
            "dim-label"));
}

GtkWidget *
ui_explanation_card (const CaseView *view)
{
  CaseResult result = case_view_result (view);
  GtkWidget *card = ui_card (NULL);
  static const char *const styles[N_CALLS] = { "no-call", "low-risk", "grey-zone", "high-risk" };
  gtk_widget_add_css_class (card, styles[result_overall (&result)]);
  gtk_box_append (GTK_BOX (card), ui_label_take (result_headline (&result), "title-2"));
  add_sentences (card, view);
  add_flags (card, view);
  add_unasked (card, view);
  return card;
}
