/* For workflow/ alone: entries of the audit trail as users see them. */
#pragma once

#include "project/lists.h"
#include "workflow/audit.h"

extern const Shape audit_entry_shape;
