#include "shell.h"

#include <sys/wait.h>

static Ran
run (const char *format, va_list args)
{
  g_autofree char *command = g_strdup_vprintf (format, args);
  g_autofree char *programs = g_test_build_filename (G_TEST_BUILT, "..", "app", NULL);
  g_autofree char *path = g_strconcat (programs, ":", g_getenv ("PATH"), NULL);
  g_auto (GStrv) environment = g_environ_setenv (g_get_environ (), "PATH", path, TRUE);
  char *argv[] = { "bash", "-e", "-o", "pipefail", "-c", command, NULL }, *out, *err;
  int status;
  g_autoptr (GError) error = NULL;
  g_spawn_sync (test_scratch ("."), argv, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, &err, &status,
                &error);
  g_assert_no_error (error);
  g_test_queue_free (out);
  g_test_queue_free (err);
  g_test_message ("$ %s\n%s", command, err);
  g_assert_false (g_regex_match_simple ("Sanitizer|runtime error:|-CRITICAL|-WARNING", err, 0, 0));
  return (Ran){ WIFEXITED (status) ? WEXITSTATUS (status) : 128 + WTERMSIG (status), out, err };
}

Ran
shell (const char *format, ...)
{
  va_list args;
  va_start (args, format);
  Ran ran = run (format, args);
  va_end (args);
  return ran;
}

const char *
shell_ok (const char *format, ...)
{
  va_list args;
  va_start (args, format);
  Ran ran = run (format, args);
  va_end (args);
  g_assert_cmpint (ran.status, ==, 0);
  return ran.out;
}

void
shell_fails (int status, const char *cause, const char *command)
{
  Ran ran = shell ("%s", command);
  g_assert_cmpint (ran.status, ==, status);
  assert_contains (ran.err, cause);
}

void
assert_contains (const char *text, const char *part)
{
  if (!strstr (text, part))
    g_error ("“%s” is not in:\n%s", part, text);
}

JsonArray *
exported (const char *project)
{
  g_autoptr (GError) error = NULL;
  JsonNode *root = json_from_string (shell_ok ("chorion-cli export %s --format json", project), &error);
  g_assert_no_error (error);
  g_test_queue_destroy ((GDestroyNotify) json_node_unref, root);
  return json_node_get_array (root);
}

JsonObject *
find_case (JsonArray *cases, const char *sample_id)
{
  for (guint i = 0; i < json_array_get_length (cases); i++) {
    JsonObject *item = json_array_get_object_element (cases, i);
    if (g_str_equal (json_object_get_string_member (item, "sample_id"), sample_id))
      return item;
  }
  g_error ("%s is not in the export", sample_id);
}

JsonObject *
chromosome_of (JsonObject *item, const char *chrom)
{
  return json_object_get_object_member (json_object_get_object_member (item, "chromosomes"), chrom);
}

const char *
chromosomes_called (JsonObject *item, const char *call)
{
  GString *list = g_string_new (NULL);
  for (int number = 1; number <= 22; number++) {
    g_autofree char *chrom = g_strdup_printf ("%d", number);
    if (g_str_equal (json_object_get_string_member (chromosome_of (item, chrom), "call"), call))
      g_string_append_printf (list, "%s%s", list->len ? " " : "", chrom);
  }
  g_test_queue_free (list->str);
  return g_string_free (list, FALSE);
}

void
assert_counts_to (const char *bam, const char *table)
{
  shell_ok ("bins() {\n"
            "  zcat -f $1 | awk '/^#/ { next } !seen++ { for (i = 1; i <= NF; i++) at[$i] = i; next }\n"
            "    { forward = $at[\"forward\"]; reverse = $at[\"reverse\"] }\n"
            "    forward + reverse { print $1, $2, forward, reverse, at[\"short\"] ? $at[\"short\"] : 0 }'\n"
            "}\n"
            "bam=%s; bins %s > expected; (($(wc -l < expected) > 10000))\n"
            "samtools view -C --output-fmt-option no_ref=1 -o copy.cram $bam\n"
            "samtools sort -n -o by-name.bam $bam\n"
            "for file in $bam copy.cram by-name.bam; do\n"
            "  chorion-cli count $file -o ours.tsv --bin-size 50000\n"
            "  bins ours.tsv | cmp - expected\n"
            "done",
            bam, table);
}
