/* Asks who is there: when a project opens, and when the window is locked. */
#pragma once

#include <adwaita.h>

#define UI_TYPE_SIGN_IN (ui_sign_in_get_type ())
G_DECLARE_FINAL_TYPE (UiSignIn, ui_sign_in, UI, SIGN_IN, GtkBox)

/* `locked_by` is the login of whoever was working, or NULL. */
GtkWidget *ui_sign_in_new (const char *locked_by);
