/* The one error domain. A message names the file, the line or sample, the cause and what to do. */
#pragma once

#include <gio/gio.h>

#define CHORION_ERROR (chorion_error_quark ())

typedef enum {
  CHORION_ERROR_USAGE,     /* a wrong option or setting */
  CHORION_ERROR_INPUT,     /* a file that is malformed, or does not fit the others */
  CHORION_ERROR_LIMIT,     /* input past a stated limit */
  CHORION_ERROR_TOO_FEW,   /* not enough samples for the job */
  CHORION_ERROR_NOT_FOUND, /* no such sample, user, reference or report */
  CHORION_ERROR_STORAGE,   /* the project file cannot be read or written */
  CHORION_ERROR_DAMAGED,   /* stored data or a signature fails its check */
  CHORION_ERROR_DENIED,    /* a wrong password, or a role that may not do this */
  CHORION_ERROR_RULE,      /* a review rule forbids it */
  CHORION_ERROR_STALE,     /* the case changed since it was shown */
} ChorionError;

GQuark chorion_error_quark (void);

/* Sets `error` and returns FALSE, so that a function can `return fail (...)`. */
gboolean fail (GError **error, ChorionError code, const char *format, ...) G_GNUC_PRINTF (3, 4);
