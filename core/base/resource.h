/* Files compiled into the library: those listed in resources/core.gresource.xml. */
#pragma once

#include <gio/gio.h>

/* The contents, followed by a NUL that the size does not count, or NULL if there is no such file. */
GBytes *resource_bytes (const char *name);
