#include "ui/manage/approval.h"

#include "base/i18n.h"
#include "ui/form.h"
#include "ui/widgets.h"
#include "workflow/references.h"

static gboolean
approve (UiRequest *request, GError **error)
{
  int number = GPOINTER_TO_INT (request->data);
  request->message = g_strdup_printf (_ ("Reference %d is approved and in use"), number);
  return reference_approve (request->session, number, error);
}

void
ui_ask_to_approve (GtkWidget *widget, int number)
{
  static const UiTask task = { .changes = TRUE, .work = approve };
  g_autofree char *text = g_strdup_printf (_ ("You confirm that the laboratory has validated reference %d on "
                                              "its own samples. The audit trail records your name."),
                                           number);
  UiForm *form = ui_form_new (widget, &task, GINT_TO_POINTER (number), _ ("Approve the Reference"), text,
                              _ ("_Approve"));
  int active = ui_state (widget)->active_reference;
  if (number != active)
    ui_form_add_widget (
        form,
        ui_label_take (
            g_strdup_printf (
                _ ("It replaces reference %d for every analysis from now on. Signed reports do not change."),
                active),
            NULL));
  ui_form_present (form);
}
