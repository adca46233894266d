/* An entry's detail in the reader's language. What is stored and hashed is made of keys, and never changes.
 * Users' own words are left as they are. */
#include "workflow/audit.h"

#include "base/i18n.h"
#include "screen/names.h"
#include "workflow/access.h"
#include "workflow/case.h"
#include "workflow/policy.h"
#include "workflow/runs.h"
#include "workflow/users.h"

#define MAX_GROUPS 4

/* Returns the words for a key, to be freed. */
typedef char *(*Reader) (const char *key);

/* The label that goes with a key, or the key itself. */
static char *
look_up (const char *key, GCallback key_of, GCallback label_of, int n)
{
  for (int i = 0; i < n; i++)
    if (g_str_equal (key, ((const char *(*) (int) ) key_of) (i)))
      return g_strdup (((const char *(*) (int) ) label_of) (i));
  return g_strdup (key);
}
#define LOOK_UP(key, kind, n) look_up (key, G_CALLBACK (kind##_key), G_CALLBACK (kind##_label), n)

static char *
read_call (const char *key)
{
  return LOOK_UP (key, call, N_CALLS);
}

static char *
read_remedy (const char *key)
{
  return LOOK_UP (key, remedy, N_REMEDIES);
}

static char *
read_sample_role (const char *key)
{
  return LOOK_UP (key, sample_role, N_SAMPLE_ROLES);
}

static char *
read_user_role (const char *key)
{
  return LOOK_UP (key, user_role, N_USER_ROLES);
}

static char *
read_field (const char *key)
{
  return LOOK_UP (key, clinical_field, N_CLINICAL_FIELDS);
}

static char *
read_hold (const char *key)
{
  return LOOK_UP (key, hold, N_HOLDS);
}

static char *
read_condition (const char *key)
{
  int condition = condition_parse (key);
  return condition < 0 ? g_strdup (key) : condition_label (condition);
}

static char *
read_outcome (const char *key)
{
  Outcome outcome;
  if (!outcome_parse (key, &outcome, NULL) || !outcome.known)
    return g_strdup (_ ("Not known"));
  GString *text = g_string_new (outcome.affected ? "" : _ ("Unaffected"));
  for (int condition = 0; condition < N_CONDITIONS; condition++) {
    g_autofree char *label = outcome.affected >> condition & 1 ? condition_label (condition) : NULL;
    if (label)
      g_string_append_printf (text, "%s%s", text->len ? ", " : "", label);
  }
  return g_string_free (text, FALSE);
}

static char *
read_policy (const char *key)
{
  return g_strdup (policy_key_label (key));
}

static char *
read_each (const char *keys, const char *separator, Reader reader)
{
  g_auto (GStrv) parts = g_strsplit (keys, separator, -1);
  for (char **part = parts; *part; part++) {
    g_autofree char *key = *part;
    *part = reader (key);
  }
  return g_strjoinv (separator, parts);
}

static char *
read_fields (const char *keys)
{
  return read_each (keys, ", ", read_field);
}

static char *
read_holds (const char *keys)
{
  return read_each (keys, "; ", read_hold);
}

/* Each match of the pattern becomes the text, in which %s is the next group, through its reader if it has
 * one. An action's rules apply in order. */
typedef struct {
  Action action;
  const char *pattern, *text;
  Reader readers[MAX_GROUPS];
} Rule;

#define CALL "(low_risk|grey_zone|high_risk|no_call)"
#define ITEM "(?:^|(?<=; ))"

static const Rule rules[] = {
  { ACTION_WRONG_PASSWORD, "^unknown login$", N_ ("Unknown login") },
  { ACTION_USER, "^(\\S+) \\((\\w+)\\)", "%s (%s)", { NULL, read_user_role } },
  { ACTION_USER, "added$", N_ ("Added") },
  { ACTION_USER, "disabled$", N_ ("Disabled") },
  { ACTION_USER, "enabled$", N_ ("Enabled") },
  { ACTION_USER, "password reset, new key$", N_ ("Password reset, with a new key") },
  { ACTION_USER, "password changed$", N_ ("Password changed") },
  { ACTION_USER, "certificate imported$", N_ ("Certificate imported") },
  { ACTION_POLICY, "(?<==)on(?=; |$)", N_ ("yes") },
  { ACTION_POLICY, "(?<==)off(?=; |$)", N_ ("no") },
  { ACTION_POLICY, "(?<==)\\(stored\\)(?=; |$)", N_ ("a new file") },
  { ACTION_POLICY, "(?<==)(?=; |$)", "–" },
  { ACTION_POLICY, ITEM "([a-z_]+)=", "%s: ", { read_policy } },
  { ACTION_LIST_CONTROL, "^(.+)", N_ ("Run %s") },
  { ACTION_IMPORT, "^(\\w+)$", "%s", { read_sample_role } },
  { ACTION_TRAIN, "^reference (\\d+)", N_ ("Reference %s") },
  { ACTION_APPROVE, "^reference (\\d+)", N_ ("Reference %s") },
  { ACTION_VALIDATE, "^reference (\\d+)", N_ ("Reference %s") },
  { ACTION_ANALYSE, "^analysis (\\d+), reference (\\d+)$", N_ ("Analysis %s, against reference %s") },
  { ACTION_RELEASE_RUN, "^(.*?) \\(([a-z_; ]+)\\): ", "%s (%s): ", { NULL, read_holds } },
  { ACTION_VIEW, "^case$", N_ ("The case") },
  { ACTION_VIEW, "^result$", N_ ("The signed result") },
  { ACTION_VIEW, "^draft$", N_ ("A draft of the report") },
  { ACTION_DECIDE, "^analysis (\\d+)", N_ ("Analysis %s") },
  { ACTION_DECIDE, CALL ", (resequence|redraw|refer)\\b", "%s, %s", { NULL, read_remedy } },
  { ACTION_DECIDE, "(?<= → )" CALL, "%s", { read_call } },
  { ACTION_DECIDE, ITEM "(\\d+|sex|segments): " CALL, "%s: %s", { read_condition, read_call } },
  { ACTION_DECIDE, ITEM "low_risk accepted: (\\d+)", N_ ("Low risks accepted: %s") },
  { ACTION_DECIDE, ITEM "with a message$", N_ ("With a message for the patient") },
  { ACTION_CORRECT, "(?<=: )from a sample sheet$", N_ ("From a sample sheet") },
  { ACTION_CORRECT, "^([a-z0-9_, ]+): ", "%s: ", { read_fields } },
  { ACTION_REASSIGN, "^swapped with (.+?): ", N_ ("Swapped with %s: ") },
  { ACTION_REASSIGN, "^([a-z0-9_, ]+): ", "%s: ", { read_fields } },
  { ACTION_LINK, "^none$", N_ ("A pregnancy of its own") },
  { ACTION_REFILE,
    "^role=“(\\w+)” → “(\\w+)”",
    N_ ("Role: %s → %s"),
    { read_sample_role, read_sample_role } },
  { ACTION_REFILE, ITEM "run=(?=“)", N_ ("Run: ") },
  { ACTION_REFILE, ITEM "lot=(?=“)", N_ ("Lot: ") },
  { ACTION_REFILE, ITEM "instrument=(?=“)", N_ ("Instrument: ") },
  { ACTION_REFILE,
    ITEM "expected=“([\\w+]+)” → “([\\w+]+)”",
    N_ ("Expected result: %s → %s"),
    { read_outcome, read_outcome } },
  { ACTION_SIGN, "^version (\\d+)", N_ ("Version %s") },
  { ACTION_COUNTERSIGN, "^version (\\d+)", N_ ("Version %s") },
  { ACTION_AMEND, "^version (\\d+)", N_ ("Version %s") },
  { ACTION_WITHDRAW, "^version (\\d+)", N_ ("Version %s") },
  { ACTION_DISCLOSE, "^version (\\d+), on (.+)", N_ ("Version %s, on %s") },
  { ACTION_OUTCOME, "^from a sample sheet$", N_ ("From a sample sheet") },
  { ACTION_OUTCOME, "^([\\w+ ]+), on ([0-9-]+)$", N_ ("%s, on %s"), { read_outcome } },
  { ACTION_EXPORT, "^report, version (\\d+)$", N_ ("Report, version %s") },
  { ACTION_EXPORT, "^letter, version (\\d+)$", N_ ("Letter to the clinician, version %s") },
  { ACTION_EXPORT, "^handout$", N_ ("Handout") },
  { ACTION_EXPORT, "^audit trail$", N_ ("Audit trail") },
  { ACTION_EXPORT, "^figure: (.*)", N_ ("Figure: %s") },
  { ACTION_EXPORT, "^([a-z]+): all cases$", N_ ("All cases, in the format “%s”") },
  { ACTION_EXPORT, "^([a-z]+): run (.*)", N_ ("In the format “%s”: the run %s") },
  { ACTION_EXPORT, "^([a-z]+): ", N_ ("In the format “%s”: ") },
};

static gboolean
write_match (const GMatchInfo *match, GString *out, gpointer data)
{
  const Rule *rule = data;
  g_auto (GStrv) pieces = g_strsplit (_ (rule->text), "%s", MAX_GROUPS + 1);
  g_string_append (out, pieces[0]);
  for (int i = 0; pieces[i + 1]; i++) {
    g_autofree char *key = g_match_info_fetch (match, i + 1);
    g_autofree char *words = key && rule->readers[i] ? rule->readers[i](key) : g_strdup (key ?: "");
    g_string_append (g_string_append (out, words), pieces[i + 1]);
  }
  return FALSE;
}

char *
audit_detail_text (const AuditEntry *entry)
{
  static GRegex *compiled[G_N_ELEMENTS (rules)];
  char *text = g_strdup (entry->detail);
  for (gsize i = 0; text && i < G_N_ELEMENTS (rules); i++) {
    if (!g_str_equal (entry->action, action_key (rules[i].action)))
      continue;
    if (g_once_init_enter (&compiled[i]))
      g_once_init_leave (&compiled[i], g_regex_new (rules[i].pattern, G_REGEX_DOTALL, 0, NULL));
    g_autofree char *before = text;
    text = g_regex_replace_eval (compiled[i], before, -1, 0, 0, write_match, (gpointer) &rules[i], NULL);
  }
  return text;
}
