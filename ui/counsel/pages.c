#include "ui/pages.h"

#include "base/error.h"
#include "base/i18n.h"
#include "ui/counsel/counsel.h"
#include "ui/widgets.h"

const UiPage counsel_pages[] = {
  { UI_PLACE_CASE, 50, "counsel", N_ ("Counselling"), "system-users-symbolic", PERMIT_COUNSEL,
    counsel_results_page_new },
  { UI_PLACE_CASE, 51, "follow-up", N_ ("Follow-Up"), "x-office-calendar-symbolic", PERMIT_COUNSEL,
    counsel_follow_up_page_new },
  { 0 },
};

gboolean
counsel_load (UiRequest *request, GError **error)
{
  g_autoptr (GError) failure = NULL;
  if (request->sample_id)
    request->result = counselling_open (request->session, request->sample_id, &failure);
  if (!failure || g_error_matches (failure, CHORION_ERROR, CHORION_ERROR_NOT_FOUND))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

GtkWidget *
counsel_unsigned_state (void)
{
  return ui_empty_state ("document-edit-symbolic", _ ("Not Signed Yet"),
                         _ ("A result can be discussed with the patient once a geneticist has signed it."));
}
