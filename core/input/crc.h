/* The checksum of a BGZF block. Private to input/. */
#pragma once

#include <glib.h>

/* The CRC-32 that gzip uses. */
guint32 crc_of (const guint8 *data, gsize size);
