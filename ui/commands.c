#include "ui/commands.h"

#include "ui/context.h"

#define ACTIONS_KEY "chorion-actions"
#define COMMAND_KEY "chorion-command"

void
ui_add_shortcut (GtkWidget *widget, const char *shortcut, const char *action, GVariant *target)
{
  GtkShortcut *binding =
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (shortcut), gtk_named_action_new (action));
  gtk_shortcut_set_arguments (binding, target);
  GtkEventController *keys = gtk_shortcut_controller_new ();
  /* A key with a modifier works even in a text field. A bare one goes to the focused widget first. */
  gtk_event_controller_set_propagation_phase (keys,
                                              shortcut[0] == '<' ? GTK_PHASE_CAPTURE : GTK_PHASE_BUBBLE);
  if (!GTK_IS_WINDOW (widget))
    gtk_shortcut_controller_set_scope (GTK_SHORTCUT_CONTROLLER (keys), GTK_SHORTCUT_SCOPE_MANAGED);
  gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (keys), binding);
  gtk_widget_add_controller (widget, keys);
}

static void
activate (GObject *action, GVariant *target, GtkWidget *widget)
{
  const UiCommand *command = g_object_get_data (action, COMMAND_KEY);
  command->run (widget);
}

void
ui_commands_update (GtkWidget *widget)
{
  GPtrArray *actions = g_object_get_data (G_OBJECT (widget), ACTIONS_KEY);
  for (guint i = 0; i < actions->len; i++) {
    const UiCommand *command = g_object_get_data (actions->pdata[i], COMMAND_KEY);
    g_simple_action_set_enabled (actions->pdata[i], !command->available || command->available (widget));
  }
}

void
ui_commands_install (GtkWidget *widget, const char *prefix, const UiCommand *commands)
{
  GPtrArray *actions = g_object_get_data (G_OBJECT (widget), ACTIONS_KEY);
  if (!actions) {
    actions = g_ptr_array_new_with_free_func (g_object_unref);
    g_object_set_data_full (G_OBJECT (widget), ACTIONS_KEY, actions, (GDestroyNotify) g_ptr_array_unref);
    ui_watch (widget, UI_CHANGE_PROJECT | UI_CHANGE_RUN | UI_CHANGE_CASE, ui_commands_update);
  }
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();
  for (const UiCommand *command = commands; command->name; command++) {
    GSimpleAction *action = g_simple_action_new (command->name, NULL);
    g_object_set_data (G_OBJECT (action), COMMAND_KEY, (gpointer) command);
    g_signal_connect (action, "activate", G_CALLBACK (activate), widget);
    g_action_map_add_action (G_ACTION_MAP (group), G_ACTION (action));
    g_ptr_array_add (actions, action);
    g_autofree char *name = g_strjoin (".", prefix, command->name, NULL);
    if (command->shortcut)
      ui_add_shortcut (widget, command->shortcut, name, NULL);
  }
  gtk_widget_insert_action_group (widget, prefix, G_ACTION_GROUP (group));
}
