/* Translation. Include this, never <glib/gi18n.h>, for _(), N_(), C_() and ngettext(). */
#pragma once

#include "config.h"

#include <glib/gi18n-lib.h>
