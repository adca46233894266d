/* A short word on a tinted pill, with an icon so that colour is never the only signal. */
#pragma once

#include "screen/analysis.h"

#include <adwaita.h>

typedef enum {
  UI_TONE_PLAIN, /* no pill and no icon */
  UI_TONE_ABSENT,
  UI_TONE_GOOD,
  UI_TONE_WARNING,
  UI_TONE_BAD,
  UI_TONE_ACCENT,
  UI_N_TONES
} UiTone;

#define UI_TYPE_BADGE (ui_badge_get_type ())
G_DECLARE_FINAL_TYPE (UiBadge, ui_badge, UI, BADGE, GtkBox)

/* With NULL text the badge shows nothing. */
GtkWidget *ui_badge_new (UiTone tone, const char *text);
void ui_badge_set (UiBadge *badge, UiTone tone, const char *text);

UiTone ui_call_tone (Call call);
GtkWidget *ui_call_badge (Call call);

/* The same tones across a page: a strip that says how things stand. `button`, for the next step, may be NULL.
 */
GtkWidget *ui_banner (UiTone tone, const char *text, GtkWidget *button);
