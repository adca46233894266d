/* The dialogs that change users. */
#pragma once

#include "workflow/users.h"

#include <adwaita.h>

void ui_ask_for_new_user (GtkWidget *widget);
void ui_ask_to_reset_password (GtkWidget *widget, const User *user);
void ui_ask_to_disable (GtkWidget *widget, const User *user);
void ui_enable_user (GtkWidget *widget, const User *user);

/* A PKCS#12 file, and then the two passwords. For that user or a manager. */
void ui_ask_for_certificate (GtkWidget *widget, const char *login);
