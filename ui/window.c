#include "ui/window-private.h"

#include "base/i18n.h"
#include "ui/form.h"
#include "ui/notice.h"
#include "ui/shell/icons.h"
#include "ui/shell/idle.h"
#include "ui/shell/opening.h"
#include "ui/shell/preferences.h"
#include "ui/shell/sign-in.h"
#include "ui/shell/welcome.h"
#include "ui/shell/window-commands.h"
#include "ui/shell/workspace.h"
#include "ui/task-private.h"
#include "ui/widgets.h"

struct _UiWindow {
  AdwApplicationWindow parent;
  AdwToastOverlay *toasts;
  GtkStack *stack;
  GtkWidget *progress_area;
  GtkWidget *front;     /* the welcome or sign-in page, or NULL */
  GtkWidget *workspace; /* kept behind the sign-in page while locked, or NULL */
  char *login;          /* whose workspace that is */
  GList *dialogs;       /* newest first */
  GWeakRef toast;
};

G_DEFINE_FINAL_TYPE (UiWindow, ui_window, ADW_TYPE_APPLICATION_WINDOW)

gboolean
ui_window_is_locked (UiWindow *window)
{
  return window->front && window->workspace;
}

static void
remove_page (UiWindow *self, GtkWidget **page)
{
  if (*page)
    gtk_stack_remove (self->stack, g_steal_pointer (page));
}

static void
dismiss_toast (UiWindow *self)
{
  g_autoptr (AdwToast) toast = g_weak_ref_get (&self->toast);
  g_weak_ref_set (&self->toast, NULL);
  if (toast)
    adw_toast_dismiss (toast);
}

/* Shows a new front page or, for NULL, the workspace. */
static void
set_front (UiWindow *self, GtkWidget *front)
{
  /* libadwaita 1.2 crashes if a password row is destroyed while it has the focus. */
  gtk_window_set_focus (GTK_WINDOW (self), NULL);
  dismiss_toast (self);
  GtkWidget *before = self->front;
  self->front = front;
  if (front) {
    ui_mend_names (front);
    gtk_stack_add_child (self->stack, front);
  }
  gtk_stack_set_visible_child (self->stack, front ? front : self->workspace);
  remove_page (self, &before);
  ui_commands_update (GTK_WIDGET (self));
}

static void
discard_workspace (UiWindow *self)
{
  while (self->dialogs)
    gtk_window_destroy (self->dialogs->data);
  remove_page (self, &self->workspace);
  g_clear_pointer (&self->login, g_free);
  ui_context_close_case (GTK_WIDGET (self));
  ui_context_set_run (GTK_WIDGET (self), NULL);
}

void
ui_window_enter (UiWindow *window)
{
  const char *login = session_login (ui_session (GTK_WIDGET (window)));
  if (!window->workspace || g_strcmp0 (login, window->login) != 0) {
    set_front (window, adw_bin_new ());
    discard_workspace (window);
    window->login = g_strdup (login);
    window->workspace = ui_workspace_new (GTK_WIDGET (window));
    gtk_stack_add_child (window->stack, window->workspace);
  }
  set_front (window, NULL);
  for (GList *link = g_list_last (window->dialogs); link; link = link->prev)
    gtk_window_present (link->data);
}

void
ui_window_lock (UiWindow *window)
{
  GtkWidget *widget = GTK_WIDGET (window);
  if (window->front || ui_state (widget)->n_users == 0)
    return;
  g_list_foreach (window->dialogs, (GFunc) (GCallback) gtk_widget_hide, NULL);
  set_front (window, ui_sign_in_new (window->login));
}

void
ui_window_set_project (UiWindow *window, UiProject *project)
{
  GtkWidget *widget = GTK_WIDGET (window);
  set_front (window, adw_bin_new ());
  discard_workspace (window);
  ui_context_set_project (widget, project);
  g_autofree char *name = project ? ui_project_name (session_path (project->session)) : g_strdup ("Chorion");
  gtk_window_set_title (GTK_WINDOW (window), name);
  if (project && project->state.n_users > 0)
    set_front (window, ui_sign_in_new (NULL));
  else if (project)
    ui_window_enter (window);
  else
    set_front (window, ui_welcome_new ());
}

/* A project with no users needs no sign-in, until another process gives it its first. */
static void
follow_first_user (GtkWidget *widget)
{
  UiWindow *self = UI_WINDOW (widget);
  if (!self->front && !session_login (ui_session (widget)) && !ui_tasks_changing (widget))
    ui_window_lock (self);
}

static gboolean
has_job (UiWindow *self)
{
  return gtk_widget_get_first_child (self->progress_area) != NULL;
}

gboolean
ui_window_is_free (GtkWidget *widget)
{
  gboolean busy = has_job (UI_WINDOW (ui_main_window (widget)));
  if (busy)
    ui_toast (widget, "%s", _ ("Wait for the work under way, or cancel it"));
  return !busy;
}

void
ui_window_add_toast (UiWindow *window, AdwToast *toast)
{
  dismiss_toast (window);
  if (ui_window_is_locked (window)) {
    g_object_unref (toast);
    return;
  }
  g_weak_ref_set (&window->toast, toast);
  adw_toast_overlay_add_toast (window->toasts, toast);
  /* libadwaita 1.2 leaves the toast's close button without a name. */
  ui_named (gtk_widget_get_last_child (gtk_widget_get_last_child (GTK_WIDGET (window->toasts))),
            _ ("Dismiss"));
}

static void
forget_dialog (UiWindow *self, GtkWindow *dialog)
{
  self->dialogs = g_list_remove (self->dialogs, dialog);
}

void
ui_window_add_dialog (UiWindow *window, GtkWindow *dialog)
{
  gtk_window_set_transient_for (dialog, window->dialogs ? window->dialogs->data : GTK_WINDOW (window));
  ui_idle_watch (GTK_WIDGET (dialog), window);
  ui_mend_names (GTK_WIDGET (dialog));
  gtk_widget_realize (GTK_WIDGET (dialog));
  g_signal_connect_object (dialog, "unrealize", G_CALLBACK (forget_dialog), window, G_CONNECT_SWAPPED);
  window->dialogs = g_list_prepend (window->dialogs, dialog);
  if (!ui_window_is_locked (window))
    gtk_window_present (dialog);
}

static void
close_anyway (GtkWidget *window, UiRequest *request)
{
  gtk_window_destroy (GTK_WINDOW (window));
}

static gboolean
ui_window_close_request (GtkWindow *window)
{
  static const UiTask task = { .done = close_anyway };
  if (!has_job (UI_WINDOW (window)) || ui_window_is_locked (UI_WINDOW (window)))
    return GTK_WINDOW_CLASS (ui_window_parent_class)->close_request (window);
  UiForm *form = ui_form_new (
      GTK_WIDGET (window), &task, NULL, _ ("Stop and Close?"),
      _ ("Work is still under way. What it has finished is kept, and you can do the rest later."),
      _ ("_Stop and Close"));
  ui_form_set_destructive (form);
  ui_form_present (form);
  return TRUE;
}

static void
ui_window_unmap (GtkWidget *widget)
{
  ui_preferences_save_size (GTK_WINDOW (widget));
  gtk_window_set_focus (GTK_WINDOW (widget), NULL);
  ui_tasks_cancel (widget);
  GTK_WIDGET_CLASS (ui_window_parent_class)->unmap (widget);
}

static void
ui_window_finalize (GObject *object)
{
  UiWindow *self = UI_WINDOW (object);
  g_free (self->login);
  g_list_free (self->dialogs);
  g_weak_ref_clear (&self->toast);
  G_OBJECT_CLASS (ui_window_parent_class)->finalize (object);
}

static void
load_style (void)
{
  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();
  gtk_css_provider_load_from_resource (style, UI_RESOURCE ("shell.css"));
  gtk_style_context_add_provider_for_display (gdk_display_get_default (), GTK_STYLE_PROVIDER (style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static void
ui_window_class_init (UiWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  G_OBJECT_CLASS (class)->finalize = ui_window_finalize;
  widget_class->unmap = ui_window_unmap;
  GTK_WINDOW_CLASS (class)->close_request = ui_window_close_request;
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("window.ui"));
  gtk_widget_class_bind_template_child (widget_class, UiWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, UiWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, UiWindow, progress_area);
  load_style ();
  ui_icons_init ();
}

static void
ui_window_init (UiWindow *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  gtk_widget_init_template (widget);
  ui_context_attach (GTK_WINDOW (self));
  ui_tasks_set_progress_area (GTK_WINDOW (self), self->progress_area);
  ui_commands_install (widget, "main", window_commands);
  ui_preferences_apply (self);
  ui_idle_start (self);
  ui_watch (widget, UI_CHANGE_PROJECT, follow_first_user);
  set_front (self, ui_welcome_new ());
}

UiWindow *
ui_window_new (GtkApplication *application)
{
  return g_object_new (UI_TYPE_WINDOW, "application", application, "icon-name", APP_ID, NULL);
}
