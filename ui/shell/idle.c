#include "ui/shell/idle.h"

#include "ui/window-private.h"

#define IDLE_KEY "chorion-idle"

typedef struct {
  gint64 last_used; /* by the wall clock, which unlike the monotonic one runs on while the machine sleeps */
  guint timer;
} Idle;

static gboolean
lock_if_idle (gpointer window)
{
  const Idle *idle = g_object_get_data (window, IDLE_KEY);
  int minutes = ui_main_window (window) && ui_session (window) ? ui_policy (window)->idle_minutes : 0;
  if (minutes > 0 && g_get_real_time () - idle->last_used >= minutes * G_TIME_SPAN_MINUTE)
    ui_window_lock (window);
  return G_SOURCE_CONTINUE;
}

static void
note_use (GObject *window)
{
  Idle *idle = g_object_get_data (window, IDLE_KEY);
  idle->last_used = g_get_real_time ();
}

static gboolean
note_event (GObject *window, GdkEvent *event)
{
  GdkEventType type = gdk_event_get_event_type (event);
  /* GTK makes up a motion, with no time, whenever the layout changes under the pointer. */
  if (type == GDK_KEY_PRESS || type == GDK_BUTTON_PRESS || type == GDK_SCROLL || type == GDK_TOUCH_BEGIN ||
      (type == GDK_MOTION_NOTIFY && gdk_event_get_time (event) != GDK_CURRENT_TIME))
    note_use (window);
  return GDK_EVENT_PROPAGATE;
}

void
ui_idle_watch (GtkWidget *dialog, UiWindow *window)
{
  GtkEventController *events = gtk_event_controller_legacy_new ();
  gtk_event_controller_set_propagation_phase (events, GTK_PHASE_CAPTURE);
  g_signal_connect_object (events, "event", G_CALLBACK (note_event), window, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (dialog, events);
}

static void
idle_free (Idle *idle)
{
  g_source_remove (idle->timer);
  g_free (idle);
}

void
ui_idle_start (UiWindow *window)
{
  Idle idle = { g_get_real_time (), g_timeout_add_seconds (1, lock_if_idle, window) };
  g_object_set_data_full (G_OBJECT (window), IDLE_KEY, g_memdup2 (&idle, sizeof idle),
                          (GDestroyNotify) idle_free);
  ui_idle_watch (GTK_WIDGET (window), window);
}
