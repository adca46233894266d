/* Other details to try in place of the recorded ones. It changes no record, and emits "changed". */
#pragma once

#include "input/clinical.h"

#include <adwaita.h>

#define COUNSEL_TYPE_WHAT_IF (counsel_what_if_get_type ())
G_DECLARE_FINAL_TYPE (CounselWhatIf, counsel_what_if, COUNSEL, WHAT_IF, GtkBox)

/* Empties the fields, and shows these details as their hints. */
void counsel_what_if_start (CounselWhatIf *self, const Clinical *recorded);

/* Offers the field for this common trisomy's chance from other screening. */
void counsel_what_if_set_condition (CounselWhatIf *self, int condition);

/* Applies what was typed to a copy of the recorded details. FALSE if nothing was, or if something cannot be
 * read, which the panel then says. */
gboolean counsel_what_if_apply (CounselWhatIf *self, Clinical *clinical);
