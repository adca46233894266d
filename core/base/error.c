#include "base/error.h"

G_DEFINE_QUARK (chorion - error - quark, chorion_error)

gboolean
fail (GError **error, ChorionError code, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (CHORION_ERROR, code, format, arguments));
  va_end (arguments);
  return FALSE;
}
