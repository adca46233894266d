/* Other people's notes on the case on screen, and the user's own, which is saved as it is typed. */
#pragma once

#include <adwaita.h>

#define UI_TYPE_COMMENT_BOX (ui_comment_box_get_type ())
G_DECLARE_FINAL_TYPE (UiCommentBox, ui_comment_box, UI, COMMENT_BOX, GtkBox)

GtkWidget *ui_comment_box_new (void);

/* Turns to the summary, and puts the cursor in the user's note. */
void ui_start_comment (GtkWidget *widget);
