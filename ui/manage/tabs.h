/* Several pages under one entry of the sidebar. */
#pragma once

#include "ui/pages.h"

/* `tabs` is static, needs only titles and constructors, and ends with one that has no title. */
GtkWidget *ui_tabs_new (const UiPage *tabs);
