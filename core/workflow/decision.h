/* For workflow/ alone. */
#pragma once

#include "workflow/dossier.h"

/* As case_accept(), within a transaction. */
void decision_accept_rest (Db *db, Dossier *dossier, const char *reason);
