/* Numbers for other programs to read. */
#pragma once

#include <glib.h>

/* Appends a finite number to ten significant digits, whatever the locale. An export of 20,000 cases has eight
 * million of them, and this is several times as fast as printf(). */
void decimal_append (GString *out, double value);
