#pragma once

#include "report/page-setup.h"

#include <cairo.h>

/* The logo, reduced to what a letterhead needs, or NULL if logo_check() refuses it. */
cairo_surface_t *logo_load (GBytes *logo, GError **error);
