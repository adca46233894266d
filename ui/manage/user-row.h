/* One user in a boxed list, with a menu of what a manager can do to the account. */
#pragma once

#include "workflow/users.h"

#include <adwaita.h>

#define UI_TYPE_USER_ROW (ui_user_row_get_type ())
G_DECLARE_FINAL_TYPE (UiUserRow, ui_user_row, UI, USER_ROW, AdwActionRow)

/* Shows `user`, who must last until the next call. The row must be in a window. */
void ui_user_row_set (UiUserRow *row, const User *user);
