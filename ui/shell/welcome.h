/* What the window shows with no project: ways to start, and the recent projects. */
#pragma once

#include <adwaita.h>

#define UI_TYPE_WELCOME (ui_welcome_get_type ())
G_DECLARE_FINAL_TYPE (UiWelcome, ui_welcome, UI, WELCOME, GtkBox)

GtkWidget *ui_welcome_new (void);
