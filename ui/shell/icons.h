/* The application's icons. */
#pragma once

/* Call once, before any icon is shown. */
void ui_icons_init (void);
