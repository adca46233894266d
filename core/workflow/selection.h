/* For workflow/ alone: the cases that an export is of. */
#pragma once

#include "workflow/access.h"
#include "workflow/exports.h"

/* StoredCase for each. An unknown sample or run is an error. */
GPtrArray *selection_load (Session *session, Permit permit, const Selection *selection, GError **error);

/* One entry for the whole export, before anything leaves. */
gboolean selection_log (Session *session, Permit permit, const Selection *selection, const char *what,
                        GError **error);
