#include "ui/shell/preferences.h"

#include "config.h"

#define MAX_RECENT 5

static void
apply_colour_scheme (GSettings *settings)
{
  g_autofree char *name = g_settings_get_string (settings, "colour-scheme");
  AdwColorScheme scheme = g_str_equal (name, "dark")    ? ADW_COLOR_SCHEME_FORCE_DARK
                          : g_str_equal (name, "light") ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                        : ADW_COLOR_SCHEME_DEFAULT;
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (), scheme);
}

static GSettings *
settings (void)
{
  static GSettings *shared;
  if (!shared) {
    shared = g_settings_new (APP_ID);
    g_signal_connect (shared, "changed::colour-scheme", G_CALLBACK (apply_colour_scheme), NULL);
    apply_colour_scheme (shared);
  }
  return shared;
}

void
ui_preferences_apply (UiWindow *window)
{
  g_object_set (window, "default-width", g_settings_get_int (settings (), "window-width"), "default-height",
                g_settings_get_int (settings (), "window-height"), "maximized",
                g_settings_get_boolean (settings (), "window-maximised"), NULL);
  g_autoptr (GAction) action = g_settings_create_action (settings (), "colour-scheme");
  g_action_map_add_action (G_ACTION_MAP (window), action);
}

void
ui_preferences_save_size (GtkWindow *window)
{
  int width, height;
  gtk_window_get_default_size (window, &width, &height);
  g_settings_set_int (settings (), "window-width", width);
  g_settings_set_int (settings (), "window-height", height);
  g_settings_set_boolean (settings (), "window-maximised", gtk_window_is_maximized (window));
}

GStrv
ui_recent_projects (void)
{
  GStrv paths;
  g_settings_get (settings (), "recent-projects", "^aay", &paths);
  return paths;
}

static void
rewrite_recent (const char *path, gboolean keep)
{
  g_auto (GStrv) before = ui_recent_projects ();
  const char *after[MAX_RECENT + 1] = { keep ? path : NULL };
  for (int i = 0, n = keep; before[i] && n < MAX_RECENT; i++)
    if (!g_str_equal (before[i], path))
      after[n++] = before[i];
  g_settings_set (settings (), "recent-projects", "^aay", after);
}

void
ui_remember_project (const char *path)
{
  rewrite_recent (path, TRUE);
}

void
ui_forget_project (const char *path)
{
  rewrite_recent (path, FALSE);
}
