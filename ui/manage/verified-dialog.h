/* Checking PDF files against the project. */
#pragma once

#include <adwaita.h>

/* Asks for files, and says of each whether it is genuine and current. */
void ui_verify_files (GtkWidget *widget);
