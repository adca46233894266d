#include "ui/review/hold-ups.h"

#include "base/i18n.h"
#include "ui/badge.h"
#include "ui/form.h"
#include "ui/review/project-commands.h"
#include "ui/widgets.h"
#include "workflow/runs.h"

#define TEXT_KEY "chorion-text"

typedef struct {
  RunOverview *run; /* NULL unless one is chosen */
  GPtrArray *lots;
} Obstacles;

static void
obstacles_free (Obstacles *obstacles)
{
  g_clear_pointer (&obstacles->run, run_overview_free);
  g_clear_pointer (&obstacles->lots, g_ptr_array_unref);
  g_free (obstacles);
}

static gboolean
read_obstacles (UiRequest *request, GError **error)
{
  Obstacles *obstacles = request->result = g_new0 (Obstacles, 1);
  return !request->run || ((obstacles->run = run_overview (request->session, request->run, error)) &&
                           (obstacles->lots = lots_list (request->session, error)));
}

static gboolean
release_run (UiRequest *request, GError **error)
{
  request->message = g_strdup (_ ("The run may go on"));
  return run_release (request->session, request->run, ui_answer (request, "reason"), error);
}

static gboolean
accept_lot (UiRequest *request, GError **error)
{
  request->message = g_strdup_printf (_ ("Lot %s accepted"), (char *) request->data);
  return lot_accept (request->session, request->data, ui_answer (request, "reason"), error);
}

static void
ask_to_release (GtkWidget *button)
{
  static const UiTask task = { .changes = TRUE, .work = release_run };
  UiForm *form = ui_form_new (button, &task, NULL, _ ("Release the Run"),
                              g_object_get_data (G_OBJECT (button), TEXT_KEY), _ ("_Release"));
  ui_form_add_text (form, "reason", _ ("Why its results can be trusted"), NULL, UI_REQUIRED);
  ui_form_present (form);
}

static void
ask_to_accept (GtkWidget *button)
{
  static const UiTask task = { .changes = TRUE, .work = accept_lot, .free_data = g_free };
  const char *lot = g_object_get_data (G_OBJECT (button), TEXT_KEY);
  g_autofree char *text = g_strdup_printf (_ ("Cases made with lot %s will no longer be flagged for it. "
                                              "First compare the run with earlier ones, in its overview."),
                                           lot);
  UiForm *form = ui_form_new (button, &task, g_strdup (lot), _ ("Accept the Lot"), text, _ ("_Accept"));
  ui_form_add_text (form, "reason", _ ("How it was checked"), NULL, UI_REQUIRED);
  ui_form_present (form);
}

/* NULL if the user's role may not use it. */
static GtkWidget *
button_for (GtkWidget *box, Permit permit, const char *label, void (*ask) (GtkWidget *), const char *text)
{
  if (!ui_may (box, permit))
    return NULL;
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "valign", GTK_ALIGN_CENTER, NULL);
  g_object_set_data_full (G_OBJECT (button), TEXT_KEY, g_strdup (text), g_free);
  g_signal_connect (button, "clicked", G_CALLBACK (ask), NULL);
  return button;
}

static void
add_hold (GtkWidget *box, const RunOverview *run)
{
  g_autoptr (GString) causes = g_string_new (NULL);
  for (Hold hold = 0; hold < N_HOLDS; hold++)
    if (run->row.holds & 1 << hold)
      g_string_append_printf (causes, "%s%s", causes->len ? "; " : "", hold_label (hold));
  g_autoptr (GString) text = g_string_new (NULL);
  g_string_printf (text, _ ("This run is held, and none of it can be signed: %s."), causes->str);
  for (guint i = 0; i < run->controls->len; i++) {
    const RunControl *control = run->controls->pdata[i];
    if (!control->passed)
      g_string_append_printf (text, "\n%s: %s", control->sample_id, control->text);
  }
  gtk_box_append (GTK_BOX (box),
                  ui_banner (UI_TONE_BAD, text->str,
                             button_for (box, PERMIT_DECIDE, _ ("Release…"), ask_to_release, text->str)));
}

static void
add_new_lots (GtkWidget *box, const RunOverview *run, GPtrArray *lots)
{
  g_auto (GStrv) used = g_regex_split_simple (", ?", run->lots ? run->lots : "", 0, 0);
  for (guint i = 0; i < lots->len; i++) {
    const LotRow *lot = lots->pdata[i];
    if (lot->accepted ||
        !(g_strv_contains ((const char *const *) used, lot->name) || g_strcmp0 (run->lots, lot->name) == 0))
      continue;
    g_autofree char *text =
        g_strdup_printf (_ ("Reagent lot %s is new. Its cases are flagged until it is accepted."), lot->name);
    gtk_box_append (GTK_BOX (box),
                    ui_banner (UI_TONE_WARNING, text,
                               button_for (box, PERMIT_CURATE, _ ("Accept Lot…"), ask_to_accept, lot->name)));
  }
}

static void
add_waiting (GtkWidget *box)
{
  const ProjectState *state = ui_state (box);
  if (!state->active_reference && state->n_cases > 0) {
    gtk_box_append (GTK_BOX (box),
                    ui_banner (UI_TONE_ACCENT, _ ("Cases cannot be analysed until there is a reference."),
                               ui_action_button (_ ("Get Started"), "win.show-page('setup')", NULL)));
  } else if (ui_may_analyse (box)) {
    g_autofree char *text =
        g_strdup_printf (ngettext ("%d sample is waiting to be analysed.",
                                   "%d samples are waiting to be analysed.", state->n_waiting),
                         state->n_waiting);
    gtk_box_append (GTK_BOX (box), ui_banner (UI_TONE_ACCENT, text,
                                              ui_action_button (_ ("Analyse"), "project.analyse", NULL)));
  }
}

static void
show_obstacles (GtkWidget *box, UiRequest *request)
{
  const Obstacles *obstacles = request->result;
  ui_clear (box);
  add_waiting (box);
  if (obstacles->run && obstacles->run->row.held)
    add_hold (box, obstacles->run);
  if (obstacles->run)
    add_new_lots (box, obstacles->run, obstacles->lots);
}

static void
reload (GtkWidget *box)
{
  static const UiTask task = { .work = read_obstacles,
                               .done = show_obstacles,
                               .free_result = (GDestroyNotify) obstacles_free };
  if (ui_may (box, PERMIT_LABORATORY))
    ui_run (box, &task, NULL);
}

GtkWidget *
ui_hold_ups_new (void)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 1);
  ui_watch (box, UI_CHANGE_RUN, ui_clear);
  ui_watch (box, UI_CHANGE_PROJECT | UI_CHANGE_RUN, reload);
  return box;
}
