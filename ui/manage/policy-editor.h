/* Edits part of the policy. Each control inside it (policy-control.h) whose ID is a key of the policy shows
 * that key's value, and a bar offers to save what differs, as one new version.
 *
 * The signal "edited" follows each change to a control, and each new version of the policy. */
#pragma once

#include "ui/choose.h"

#define UI_TYPE_POLICY_EDITOR (ui_policy_editor_get_type ())
G_DECLARE_FINAL_TYPE (UiPolicyEditor, ui_policy_editor, UI, POLICY_EDITOR, GtkBox)

/* What the control of `key` holds, saved or not; NULL if that is empty. */
char *ui_policy_editor_read (UiPolicyEditor *editor, const char *key);

/* For the keys that take a file: each saves at once. */
void ui_policy_choose_file (GtkWidget *widget, const char *key, const UiChooser *chooser);
void ui_policy_clear_file (GtkWidget *widget, const char *key);
