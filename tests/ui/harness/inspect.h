/* What the widgets on screen say of themselves. */
#pragma once

#include <adwaita.h>

/* `root` and every mapped widget inside it, parents first. */
GPtrArray *inspect_showing (GtkWidget *root);

/* A widget's own words, or NULL if it is not of a kind that has any. */
char *inspect_text (GtkWidget *widget);

/* What a screen reader would call it, or NULL. */
char *inspect_name (GtkWidget *widget);

/* Whether a user can operate it. */
gboolean inspect_is_control (GtkWidget *widget);
