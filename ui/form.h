/* A dialog that asks for a few things, such as a reason or a password, and then runs a task with the answers.
 * It stays open while the task works, shows its error beside the fields, and closes on success.
 *
 *   UiForm *form = ui_form_new (page, &withdraw_task, NULL, _ ("Withdraw Report"), explanation, _
 * ("_Withdraw")); ui_form_add_text (form, "reason", _ ("Reason"), NULL, UI_REQUIRED); ui_form_present (form);
 *
 * and in the task's work, ui_answer (request, "reason"). With no fields it is a confirmation. A key must be a
 * static string. */
#pragma once

#include "ui/task.h"

#define UI_TYPE_FORM (ui_form_get_type ())
G_DECLARE_FINAL_TYPE (UiForm, ui_form, UI, FORM, AdwWindow)

typedef enum {
  UI_OPTIONAL,
  UI_REQUIRED
} UiNeed;

/* `explanation` may be NULL. `confirm` is the button's label, with a mnemonic. */
UiForm *ui_form_new (GtkWidget *owner, const UiTask *task, gpointer data, const char *title,
                     const char *explanation, const char *confirm);

/* Each returns its row. `text` may be NULL, and `options` ends with NULL. */
GtkWidget *ui_form_add_text (UiForm *form, const char *key, const char *title, const char *text, UiNeed need);
GtkWidget *ui_form_add_password (UiForm *form, const char *key, const char *title);
GtkWidget *ui_form_add_choice (UiForm *form, const char *key, const char *title, const char *const *options,
                               int chosen);
GtkWidget *ui_form_add_switch (UiForm *form, const char *key, const char *title, gboolean on);

/* Lets a password be left empty, as that of a file may be. */
void ui_form_make_optional (UiForm *form, const char *key);

/* A password asked for twice. The form refuses two that differ. */
void ui_form_add_new_password (UiForm *form, const char *key);

/* Starts another group of fields, under a heading that may be NULL; or puts any widget at this place. */
void ui_form_add_group (UiForm *form, const char *heading);
void ui_form_add_widget (UiForm *form, GtkWidget *widget);

/* Makes the button red. */
void ui_form_set_destructive (UiForm *form);
void ui_form_present (UiForm *form);

/* Text, trimmed unless it is a password; NULL if the field was left empty or hidden. */
const char *ui_answer (const UiRequest *request, const char *key);

/* The index of a choice, or 0 or 1 for a switch; −1 if the field was hidden. */
int ui_answer_number (const UiRequest *request, const char *key);
