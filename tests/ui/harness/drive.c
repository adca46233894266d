#include "ui/harness/drive.h"

#include "ui/harness/inspect.h"
#include "ui/native-chooser.h"
#include "ui/task.h"

#define SCREEN_WIDTH 1366
#define SCREEN_HEIGHT 736 /* 768, less the desktop's bar */
#define PATIENCE (120 * G_TIME_SPAN_SECOND)
#define PATIENCE_WHEN_IDLE (10 * G_TIME_SPAN_SECOND)

static GtkWindow *main_window;
static GStrv chooser_answer;
static int minutes_passed;

GtkWindow *
drive_top_window (void)
{
  GtkWindow *top = main_window;
  GListModel *windows = gtk_window_get_toplevels ();
  for (guint i = 0; i < g_list_model_get_n_items (windows); i++) {
    g_autoptr (GtkWindow) window = g_list_model_get_item (windows, i);
    if (gtk_window_get_transient_for (window) == top && gtk_widget_get_visible (GTK_WIDGET (window)))
      top = window;
  }
  return top;
}

static void
run_for_a_moment (void)
{
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (1000);
}

static void
wait_for_frame (void)
{
  g_autoptr (GtkWidget) window = GTK_WIDGET (g_object_ref (drive_top_window ()));
  g_autoptr (GdkFrameClock) clock = g_object_ref (gtk_widget_get_frame_clock (window));
  gint64 frame = gdk_frame_clock_get_frame_counter (clock);
  /* Asked for again and again, since a frame that a resize has interrupted uses the request up. */
  while (gtk_widget_get_visible (window) && gdk_frame_clock_get_frame_counter (clock) == frame) {
    gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_LAYOUT);
    run_for_a_moment ();
  }
}

/* Returns whether there was a task to wait for. */
static gboolean
finish_tasks (void)
{
  gboolean waited = FALSE;
  for (gint64 deadline = g_get_monotonic_time () + PATIENCE;
       ui_tasks_pending () || g_main_context_pending (NULL);) {
    g_assert_cmpint (g_get_monotonic_time (), <, deadline);
    waited |= ui_tasks_pending ();
    run_for_a_moment ();
  }
  return waited;
}

void
drive_settle (void)
{
  finish_tasks ();
  do
    wait_for_frame ();
  while (finish_tasks ());
}

void
drive_close (void)
{
  if (main_window)
    gtk_window_destroy (g_steal_pointer (&main_window));
  finish_tasks ();
}

static void
close_after_test (gpointer unused)
{
  drive_close ();
}

UiWindow *
drive_open (const char *project)
{
  drive_close ();
  test_scratch ("window"); /* so that the scratch folder outlasts the window */
  UiWindow *window = ui_window_new (NULL);
  main_window = GTK_WINDOW (window);
  g_test_queue_destroy (close_after_test, NULL);
  gtk_window_set_default_size (main_window, SCREEN_WIDTH, SCREEN_HEIGHT);
  if (project)
    ui_window_open (window, project);
  gtk_window_present (main_window);
  drive_settle ();
  return window;
}

char *
drive_text (void)
{
  GString *all = g_string_new (NULL);
  g_autoptr (GPtrArray) widgets = inspect_showing (GTK_WIDGET (drive_top_window ()));
  for (guint i = 0; i < widgets->len; i++) {
    g_autofree char *text = inspect_text (widgets->pdata[i]);
    if (text && *text)
      g_string_append_printf (all, "%s\n", text);
  }
  return g_string_free (all, FALSE);
}

typedef gboolean (*Match) (GtkWidget *widget, const char *words);

static gboolean
is_named (GtkWidget *widget, const char *name)
{
  g_autofree char *own = inspect_name (widget);
  return g_strcmp0 (own, name) == 0 ||
         g_strcmp0 (gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget)), name) == 0;
}

static gboolean
is_usable_control (GtkWidget *widget, const char *name)
{
  return gtk_widget_is_sensitive (widget) && inspect_is_control (widget) && is_named (widget, name);
}

static gboolean
is_field (GtkWidget *widget, const char *name)
{
  return (GTK_IS_EDITABLE (widget) || GTK_IS_TEXT_VIEW (widget)) && is_usable_control (widget, name);
}

static gboolean
is_list_of_options (GtkWidget *widget, const char *name)
{
  return (GTK_IS_DROP_DOWN (widget) || ADW_IS_COMBO_ROW (widget)) && is_usable_control (widget, name);
}

static gboolean
contains (GtkWidget *widget, const char *words)
{
  g_autofree char *text = inspect_text (widget);
  return text && strstr (text, words);
}

static gboolean
is_cell (GtkWidget *widget, const char *words)
{
  g_autofree char *text = inspect_text (widget);
  return g_strcmp0 (text, words) == 0 && gtk_widget_get_ancestor (widget, GTK_TYPE_LIST_VIEW);
}

static GtkWidget *
search (Match match, const char *words)
{
  g_autoptr (GPtrArray) widgets = inspect_showing (GTK_WIDGET (drive_top_window ()));
  for (guint i = 0; i < widgets->len; i++)
    if (match (widgets->pdata[i], words))
      return widgets->pdata[i];
  return NULL;
}

static GtkWidget *
wait_for (Match match, const char *words)
{
  GtkWidget *widget = search (match, words);
  for (gint64 deadline = g_get_monotonic_time () + PATIENCE_WHEN_IDLE; !widget;
       widget = search (match, words)) {
    if (g_get_monotonic_time () > deadline)
      g_error ("“%s” did not appear. The window shows:\n%s", words, drive_text ());
    g_usleep (20000);
    drive_settle ();
  }
  return widget;
}

GtkWidget *
drive_find (const char *name)
{
  return wait_for (is_named, name);
}

gboolean
drive_has (const char *name)
{
  return search (is_usable_control, name) != NULL;
}

gboolean
drive_shows (const char *text)
{
  return search (contains, text) != NULL;
}

void
drive_expect (const char *text)
{
  wait_for (contains, text);
}

void
drive_click (const char *name)
{
  GtkWidget *widget = wait_for (is_usable_control, name);
  if (GTK_IS_BUTTON (widget))
    g_signal_emit_by_name (widget, "clicked"); /* activating would first show it pressed for 250 ms */
  else if (GTK_IS_SWITCH (widget))
    gtk_switch_set_active (GTK_SWITCH (widget), !gtk_switch_get_active (GTK_SWITCH (widget)));
  else
    g_assert_true (gtk_widget_activate (widget));
  drive_settle ();
}

void
drive_type (const char *name, const char *text)
{
  GtkWidget *widget = wait_for (is_field, name);
  if (GTK_IS_TEXT_VIEW (widget))
    gtk_text_buffer_set_text (gtk_text_view_get_buffer (GTK_TEXT_VIEW (widget)), text, -1);
  else
    gtk_editable_set_text (GTK_EDITABLE (widget), text);
  if (GTK_IS_SPIN_BUTTON (widget))
    gtk_spin_button_update (GTK_SPIN_BUTTON (widget));
  drive_settle ();
}

void
drive_choose (const char *name, const char *option)
{
  GtkWidget *widget = wait_for (is_list_of_options, name);
  g_autoptr (GListModel) options = NULL;
  g_object_get (widget, "model", &options, NULL);
  guint chosen = 0;
  for (const char *text;
       g_strcmp0 (text = gtk_string_list_get_string (GTK_STRING_LIST (options), chosen), option); chosen++)
    if (!text)
      g_error ("“%s” has no option “%s”", name, option);
  g_object_set (widget, "selected", chosen, NULL);
  drive_settle ();
}

GtkWidget *
drive_cell (const char *text)
{
  return wait_for (is_cell, text);
}

void
drive_open_row (const char *cell)
{
  GtkWidget *row = drive_cell (cell);
  while (!GTK_IS_LIST_VIEW (gtk_widget_get_parent (row)))
    row = gtk_widget_get_parent (row);
  g_assert_true (gtk_widget_activate (row));
  drive_settle ();
}

void
drive_action (const char *detailed_action)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;
  g_assert_true (g_action_parse_detailed_name (detailed_action, &name, &target, NULL));
  g_autoptr (GPtrArray) widgets = inspect_showing (GTK_WIDGET (main_window));
  for (guint i = 0; !gtk_widget_activate_action_variant (widgets->pdata[i], name, target);)
    if (++i == widgets->len)
      g_error ("There is no action %s", name);
  drive_settle ();
}

void
drive_sign_in (const char *login, const char *password)
{
  drive_type ("login", login);
  drive_type ("password", password);
  drive_click ("sign_in");
}

static GtkDropTarget *
file_drop_target (GtkWidget *widget)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++) {
    g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);
    if (GTK_IS_DROP_TARGET (controller) &&
        gdk_content_formats_contain_gtype (gtk_drop_target_get_formats (GTK_DROP_TARGET (controller)),
                                           GDK_TYPE_FILE_LIST))
      return GTK_DROP_TARGET (controller);
  }
  return NULL;
}

static gboolean
takes_files (GtkWidget *widget, const char *unused)
{
  return file_drop_target (widget) != NULL;
}

void
drive_drop (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_auto (GValue) files = G_VALUE_INIT;
  g_value_take_boxed (g_value_init (&files, GDK_TYPE_FILE_LIST), gdk_file_list_new_from_array (&file, 1));
  gboolean taken = FALSE;
  g_signal_emit_by_name (file_drop_target (wait_for (takes_files, "a place to drop files")), "drop", &files,
                         0.0, 0.0, &taken);
  g_assert_true (taken);
  drive_settle ();
}

void
drive_answer_chooser (const char *path, ...)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  va_list others;
  va_start (others, path);
  for (; path; path = va_arg (others, const char *))
    g_strv_builder_add (paths, path);
  va_end (others);
  g_strfreev (chooser_answer);
  chooser_answer = g_strv_builder_end (paths);
}

/* The desktop's file chooser may be another process, so the linker puts this in its place. */
__typeof__ (ui_native_chooser_show) __wrap_ui_native_chooser_show;

void
__wrap_ui_native_chooser_show (GtkWindow *parent, const UiChooser *chooser, UiChosen chosen, gpointer data)
{
  g_assert_nonnull (chooser_answer);
  chosen (g_steal_pointer (&chooser_answer), data);
}

__typeof__ (g_get_real_time) __wrap_g_get_real_time, __real_g_get_real_time;

gint64
__wrap_g_get_real_time (void)
{
  return __real_g_get_real_time () + g_atomic_int_get (&minutes_passed) * G_TIME_SPAN_MINUTE;
}

void
drive_pass_time (int minutes)
{
  g_atomic_int_add (&minutes_passed, minutes);
}

static void
assert_controls_named (GtkWidget *window)
{
  g_autoptr (GPtrArray) widgets = inspect_showing (window);
  for (guint i = 0; i < widgets->len; i++) {
    g_autofree char *name = inspect_name (widgets->pdata[i]);
    if (!name && inspect_is_control (widgets->pdata[i]))
      g_error ("A %s in a %s has no accessible name", G_OBJECT_TYPE_NAME (widgets->pdata[i]),
               G_OBJECT_TYPE_NAME (gtk_widget_get_parent (widgets->pdata[i])));
  }
}

static void
photograph (const char *folder, const char *name, const char *suffix, AdwColorScheme scheme)
{
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (), scheme);
  g_autofree char *path = g_strdup_printf ("%s/%s%s.png", folder, name, suffix);
  drive_screenshot (path);
}

void
drive_check_screen (const char *name)
{
  drive_settle ();
  const char *folder = g_getenv ("CHORION_SCREENSHOTS");
  if (folder) {
    photograph (folder, name, "-dark", ADW_COLOR_SCHEME_FORCE_DARK);
    photograph (folder, name, "", ADW_COLOR_SCHEME_DEFAULT);
  }
  GtkWidget *window = GTK_WIDGET (drive_top_window ());
  assert_controls_named (window);
  g_assert_cmpint (gtk_widget_get_width (window), <=, SCREEN_WIDTH);
  g_assert_cmpint (gtk_widget_get_height (window), <=, SCREEN_HEIGHT);
}
