/* The steps from an empty project to one that can sign reports. */
#pragma once

#include "ui/pages.h"

/* Not among review_pages, since the sidebar offers it only while it is of use. */
extern const UiPage setup_page;

gboolean ui_setup_unfinished (GtkWidget *widget);
