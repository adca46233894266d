#include "cli.h"

#include <sys/stat.h>
#include <unistd.h>

#include "terminal.h"

#define MAX_PASSWORD_BYTES 1024

gboolean
sign_in (Invocation *call, GError **error)
{
  return !call->user || session_sign_in (call->session, call->user, call->password, error);
}

gboolean
require (gconstpointer value, const char *option, GError **error)
{
  return value || fail (error, CHORION_ERROR_USAGE, _ ("This command needs the option %s."), option);
}

char *
read_password (const char *file, const char *option, const char *prompt, GError **error)
{
  if (!file && isatty (STDIN_FILENO))
    return g_strdup (getpass (prompt) ?: "");
  if (!require (file, option, error))
    return NULL;

  FILE *stream = fopen (file, "re");
  if (!stream) {
    fail (error, CHORION_ERROR_INPUT, _ ("%s: cannot read the password file: %s."), file, g_strerror (errno));
    return NULL;
  }
  char line[MAX_PASSWORD_BYTES + 2] = "";
  gboolean found = fgets (line, sizeof line, stream) != NULL;
  fclose (stream);
  line[strcspn (line, "\r\n")] = '\0';
  if (found && strlen (line) <= MAX_PASSWORD_BYTES && g_utf8_validate (line, -1, NULL))
    return g_strdup (line + (g_str_has_prefix (line, "\uFEFF") ? strlen ("\uFEFF") : 0));
  fail (error, CHORION_ERROR_INPUT,
        _ ("%s: the first line must be the password, in UTF-8 and at most %d bytes."), file,
        MAX_PASSWORD_BYTES);
  return NULL;
}

int
choose (const char *option, const char *word, const char *(*key) (int index), int n, GError **error)
{
  if (!require (word, option, error))
    return -1;
  g_autoptr (GString) keys = g_string_new (NULL);
  for (int i = 0; i < n; i++) {
    if (!key (i))
      continue;
    if (g_ascii_strcasecmp (word, key (i)) == 0)
      return i;
    g_string_append_printf (keys, "%s%s", keys->len ? ", " : "", key (i));
  }
  fail (error, CHORION_ERROR_USAGE, _ ("%s cannot be “%s”. Use one of: %s."), option, word, keys->str);
  return -1;
}

gboolean
assign_clinical (Clinical *clinical, char *const *assignments, GError **error)
{
  for (; assignments && *assignments; assignments++) {
    g_auto (GStrv) parts = g_strsplit (*assignments, "=", 2);
    if (g_strv_length (parts) != 2)
      return fail (error, CHORION_ERROR_USAGE, _ ("--set takes COLUMN=VALUE, not “%s”."), *assignments);
    int field = choose ("--set", parts[0], CHOICES (clinical_field_key), N_CLINICAL_FIELDS, error);
    if (field < 0 || !clinical_set (clinical, field, parts[1], error))
      return FALSE;
  }
  return TRUE;
}

void
report_batch (Invocation *call, const Batch *batch)
{
  for (char **note = batch->notes; note && *note; note++)
    warn_user (_ ("Note: %s"), *note);
  for (char **problem = batch->problems; problem && *problem; problem++, call->problems++)
    warn_user (_ ("Error: %s"), *problem);
}

gboolean
check_not_input (const char *output, const char *input, GError **error)
{
  struct stat out, in;
  if (stat (output, &out) == 0 && stat (input, &in) == 0 && out.st_dev == in.st_dev &&
      out.st_ino == in.st_ino)
    return fail (error, CHORION_ERROR_USAGE,
                 _ ("%s: the output would replace the input. Choose another name."), output);
  return TRUE;
}
