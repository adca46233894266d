#include "ui/review/setup-page.h"

#include "base/i18n.h"
#include "ui/form.h"
#include "ui/manage/approval.h"
#include "ui/review/project-commands.h"
#include "ui/widgets.h"
#include "ui/window-private.h"
#include "workflow/references.h"
#include "workflow/users.h"

#define STEPS_KEY "chorion-steps"

typedef struct {
  GtkWidget *list;
  int number;
  gboolean has_next; /* an earlier step is the one to take now */
} Steps;

/* What the steps need beyond the project's state. */
typedef struct {
  gboolean has_geneticist;
  gboolean lacks_gc; /* the newest reference */
} Progress;

gboolean
ui_setup_unfinished (GtkWidget *widget)
{
  const ProjectState *state = ui_state (widget);
  return ui_may_add (widget) && (!state->approved || state->n_cases == 0 || state->n_users < 2);
}

static gboolean
add_user (UiRequest *request, GError **error)
{
  UserRole role = GPOINTER_TO_INT (request->data);
  const char *login = ui_answer (request, "login"), *password = ui_answer (request, "password");
  if (!user_add (request->session, login, ui_answer (request, "name"), role, password, error))
    return FALSE;
  request->message = g_strdup_printf (_ ("Added %s"), ui_answer (request, "name"));
  return role != USER_MANAGER || session_sign_in (request->session, login, password, error);
}

static void
continue_as_manager (GtkWidget *page, UiRequest *request)
{
  if (GPOINTER_TO_INT (request->data) == USER_MANAGER)
    ui_window_enter (UI_WINDOW (ui_main_window (page)));
}

static void
ask_for_user (GtkWidget *page, UserRole role, const char *title, const char *explanation)
{
  static const UiTask task = { .changes = TRUE, .work = add_user, .done = continue_as_manager };
  UiForm *form = ui_form_new (page, &task, GINT_TO_POINTER (role), title, explanation, _ ("_Add"));
  ui_form_add_text (form, "name", _ ("Full name, as reports will print it"), NULL, UI_REQUIRED);
  ui_form_add_text (form, "login", _ ("Login"), NULL, UI_REQUIRED);
  ui_form_add_new_password (form, "password");
  ui_form_present (form);
}

static void
ask_for_manager (GtkWidget *page)
{
  if (ui_window_is_free (page))
    ask_for_user (page, USER_MANAGER, _ ("Add the Manager"),
                  _ ("From now on the project asks everybody to sign in. Keep this password safe: only a "
                     "manager can reset one."));
}

static void
ask_for_geneticist (GtkWidget *page)
{
  ask_for_user (page, USER_GENETICIST, _ ("Add a Geneticist"),
                _ ("The password guards their signing key, so let them type it themselves."));
}

static void
ask_to_approve (GtkWidget *page)
{
  ui_ask_to_approve (page, ui_state (page)->newest_reference);
}

static GtkWidget *
step_mark (int number, gboolean done)
{
  GtkWidget *mark = done ? ui_named (gtk_image_new_from_icon_name ("emblem-ok-symbolic"), _ ("Done"))
                         : ui_label_take (ui_number_text (number, 0), NULL);
  if (!done)
    gtk_label_set_xalign (GTK_LABEL (mark), 0.5);
  gtk_widget_set_valign (mark, GTK_ALIGN_CENTER);
  gtk_widget_add_css_class (mark, done ? "step-done" : "step");
  return mark;
}

static void
add_step (Steps *steps, gboolean done, const char *title, const char *explanation, GtkWidget *button)
{
  GtkWidget *row = ui_row (title, explanation);
  adw_action_row_add_prefix (ADW_ACTION_ROW (row), step_mark (++steps->number, done));
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
  if (!done && !steps->has_next)
    gtk_widget_add_css_class (button, "suggested-action");
  steps->has_next |= !done;
  gtk_list_box_append (GTK_LIST_BOX (steps->list), row);
}

static GtkWidget *
own_button (GtkWidget *page, const char *label, void (*ask) (GtkWidget *), gboolean possible)
{
  GtkWidget *button = ui_button (label, G_CALLBACK (ask), page);
  gtk_widget_set_sensitive (button, possible);
  return button;
}

static void
add_reference_step (Steps *steps, const ProjectState *state, gboolean lacks_gc)
{
  gboolean may_need_genome = !state->has_genome && (lacks_gc || !state->active_reference);
  const char *explanation = _ ("Every case is scored against it.");
  if (lacks_gc && state->has_genome)
    explanation = _ ("It was built without GC correction. Build it again to use the genome.");
  else if (lacks_gc)
    explanation = _ ("It was built without GC correction, since the count tables have no GC column. Choose "
                     "the genome, then build it again.");
  else if (may_need_genome)
    explanation = _ ("Every case is scored against it. Alignments need nothing more; for count tables with "
                     "no GC column, choose the genome first.");
  GtkWidget *build = ui_action_button (_ ("Build…"), "project.train", NULL);
  GtkWidget *genome =
      may_need_genome ? ui_action_button (_ ("Genome…"), "project.genome", lacks_gc ? NULL : "flat") : NULL;
  gboolean genome_is_next = genome && lacks_gc;
  add_step (steps, state->active_reference > 0 && !lacks_gc, _ ("Build the reference"), explanation,
            genome_is_next ? genome : build);
  if (genome_is_next)
    gtk_widget_insert_after (build, gtk_widget_get_parent (genome), genome);
  else if (genome)
    gtk_widget_insert_before (genome, gtk_widget_get_parent (build), build);
}

static void
add_data_steps (Steps *steps, const ProjectState *state, gboolean lacks_gc)
{
  g_autofree char *controls =
      g_strdup_printf (_ ("Pregnancies known to be euploid, sequenced as your cases will be: at least %d, "
                          "and 100 is good. Choose BAM or "
                          "CRAM files, count tables, or a sample sheet that lists them. So far: %d."),
                       MIN_CONTROLS, state->n_controls);
  add_step (steps, state->n_controls >= MIN_CONTROLS, _ ("Add the laboratory’s controls"), controls,
            ui_action_button (_ ("Add Controls…"), "project.add-controls", NULL));
  add_reference_step (steps, state, lacks_gc);
  add_step (steps, state->n_cases > 0, _ ("Add cases"),
            _ ("A sample sheet gives each file its patient, age and gestation. Cases are analysed as they "
               "come in."),
            state->n_cases > 0 ? ui_action_button (_ ("Show Cases"), "win.show-page('all')", NULL)
                               : ui_action_button (_ ("Add Cases…"), "project.add-files", NULL));
}

static gboolean
read_progress (UiRequest *request, GError **error)
{
  Progress *progress = request->result = g_new0 (Progress, 1);
  int newest = GPOINTER_TO_INT (request->data);
  g_autoptr (ReferenceSummary) summary =
      newest ? reference_get_summary (request->session, newest, error) : NULL;
  if (newest && !summary)
    return FALSE;
  progress->lacks_gc = summary && summary->notes & 1 << NOTE_NO_GC;
  g_autoptr (GPtrArray) users = users_list (request->session, error);
  for (guint i = 0; users && i < users->len; i++)
    if (((const User *) users->pdata[i])->role == USER_GENETICIST)
      progress->has_geneticist = TRUE;
  return users != NULL;
}

static void
show_steps (GtkWidget *page, UiRequest *request)
{
  const ProjectState *state = ui_state (page);
  const Progress *progress = request->result;
  Steps steps = { g_object_get_data (G_OBJECT (page), STEPS_KEY) };
  gboolean is_manager = session_role (request->session) == USER_MANAGER;
  ui_clear (steps.list);
  add_data_steps (&steps, state, progress->lacks_gc);
  add_step (&steps, state->n_users > 0, _ ("Add the manager"),
            _ ("The first user, who looks after users, policy and references."),
            own_button (page, _ ("Add Manager…"), ask_for_manager, state->n_users == 0));
  add_step (&steps, progress->has_geneticist, _ ("Add a geneticist"),
            _ ("Only a geneticist decides on a case and signs its report. Switch user with Ctrl+L."),
            own_button (page, _ ("Add Geneticist…"), ask_for_geneticist, is_manager));
  add_step (&steps, state->approved, _ ("Validate and approve the reference"),
            _ ("Until a manager approves it, every report says that it is not validated for clinical use."),
            own_button (page, _ ("Approve…"), ask_to_approve,
                        is_manager && state->active_reference && !state->approved));
}

static void
reload (GtkWidget *page)
{
  static const UiTask task = { .work = read_progress, .done = show_steps, .free_result = g_free };
  ui_run (page, &task, GINT_TO_POINTER (ui_state (page)->newest_reference));
}

static GtkWidget *
setup_page_new (void)
{
  GtkWidget *list = ui_boxed_list ();
  gtk_widget_add_css_class (list, "steps");
  GtkWidget *column = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12,
                                    "valign", GTK_ALIGN_CENTER, NULL);
  gtk_box_append (GTK_BOX (column), ui_label (_ ("Set Up the Laboratory"), "title-1"));
  gtk_box_append (
      GTK_BOX (column),
      ui_label (
          _ ("Each step is saved as you take it. You can drop files or a folder on this window at any time."),
          NULL));
  gtk_box_append (GTK_BOX (column), list);
  GtkWidget *page = ui_scrolled_page (column, 860);
  g_object_set_data (G_OBJECT (page), STEPS_KEY, list);
  ui_watch (page, UI_CHANGE_PROJECT, reload);
  return page;
}

const UiPage setup_page = {
  UI_PLACE_LABORATORY, 0, "setup", N_ ("Get Started"), "go-home-symbolic", PERMIT_LABORATORY, setup_page_new
};
