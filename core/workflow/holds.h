/* For workflow/ alone: what stands between a case and its signature. */
#pragma once

#include "workflow/dossier.h"

gboolean run_is_held (Db *db, const char *name);

/* Fails the transaction if the run is held. */
gboolean require_run_free (Db *db, const char *name);

/* Fails it unless the case itself may be signed now. Its run is checked apart, since that takes longer. */
gboolean require_signable (Db *db, const Dossier *dossier);
