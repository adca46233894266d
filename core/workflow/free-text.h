/* For workflow/ alone: what people type for a report must keep to the patient's consent too.
 *
 * The check knows the usual English and German words for the sexes and for each kind of finding. It catches a
 * slip, not a hint: the geneticist still reads what they sign. */
#pragma once

#include "workflow/dossier.h"

/* Fails the transaction, naming the word, if a message for the patient tells what she did not ask to know.
 * NULL is fine. */
gboolean require_consented_message (Db *db, const Dossier *dossier, const char *message);

/* The reason for an amendment or a withdrawal as the patient may read it: as typed, or else a sentence in the
 * reports' language which says that it is on record. NULL for NULL. Free it with g_free(). */
char *consented_reason (const Dossier *dossier, const char *reason);
