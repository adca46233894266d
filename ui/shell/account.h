/* The end of a header bar: what kind of project this is, and who is signed in. */
#pragma once

#include <adwaita.h>

GtkWidget *ui_account_new (void);
