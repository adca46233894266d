#include "workflow/policy.h"

#include <math.h>

#include "base/i18n.h"
#include "base/resource.h"
#include "report/page-setup.h"
#include "screen/risk.h"
#include "workflow/dossier.h"
#include "workflow/files.h"

#define MAX_FILE_SIZE (4 << 20)
#define MAX_LETTERHEAD_LENGTH 400

typedef enum {
  KIND_SWITCH,
  KIND_WHOLE,
  KIND_NUMBER,
  KIND_TEXT,
  KIND_LANGUAGE,
  KIND_LANGUAGES,
  KIND_LOGO,
  KIND_RISKS
} Kind;

typedef struct {
  const char *name;
  gsize offset;
  const char *label;
  Kind kind;
  double most;
} Key;

#define KEY(field) #field, offsetof(Policy, field)
static const Key keys[] = {
  { KEY (sex_locked), N_ ("Sex is locked"), KIND_SWITCH },
  { KEY (accept_unmeasured_ff), N_ ("Accept an unmeasured fetal fraction"), KIND_SWITCH },
  { KEY (min_fetal_fraction), N_ ("Lowest fetal fraction"), KIND_NUMBER, 0.2 },
  { KEY (idle_minutes), N_ ("Minutes until the window locks"), KIND_WHOLE, 1440 },
  { KEY (max_ntc_reads), N_ ("Most reads in a no-template control"), KIND_NUMBER, 1e9 },
  { KEY (run_min_reads), N_ ("Lowest median reads of a run"), KIND_NUMBER, 1e9 },
  { KEY (run_min_fetal_fraction), N_ ("Lowest median fetal fraction of a run"), KIND_NUMBER, 0.5 },
  { KEY (run_max_no_call_rate), N_ ("Highest no-call rate of a run"), KIND_NUMBER, 1 },
  { KEY (laboratory), N_ ("Laboratory"), KIND_TEXT },
  { KEY (address), N_ ("Address"), KIND_TEXT },
  { KEY (contact), N_ ("Contact"), KIND_TEXT },
  { KEY (language), N_ ("Language of reports"), KIND_LANGUAGE },
  { KEY (approved_languages), N_ ("Approved languages"), KIND_LANGUAGES },
  { KEY (letter_paper), N_ ("Letter paper"), KIND_SWITCH },
  { KEY (annex), N_ ("Technical annex"), KIND_SWITCH },
  { KEY (logo), N_ ("Logo"), KIND_LOGO },
  { KEY (risks), N_ ("Risk table"), KIND_RISKS },
};
#define FOR_EACH_KEY(key) for (const Key *key = keys; key < keys + G_N_ELEMENTS (keys); key++)

static void
policy_describe (Record *record, Policy *policy)
{
  FOR_EACH_KEY (key)
  {
    gpointer field = G_STRUCT_MEMBER_P (policy, key->offset);
    if (key->kind == KIND_SWITCH)
      record_bool (record, key->name, field);
    else if (key->kind == KIND_WHOLE)
      record_int (record, key->name, field, 0, key->most);
    else if (key->kind == KIND_NUMBER)
      record_double (record, key->name, field);
    else if (key->kind != KIND_LOGO)
      record_string (record, key->name, field);
  }
}

void
policy_free (Policy *policy)
{
  if (policy)
    g_bytes_unref (policy->logo);
  record_free (RECORD_DESCRIBE (policy_describe), policy);
}

Policy *
policy_load (Db *db, gint64 version)
{
  auto_row StoredPolicy *row = db_get (db, &policies_table, version);
  GError *error = NULL;
  Policy *policy =
      row ? record_load (RECORD_DESCRIBE (policy_describe), sizeof *policy, row->settings, &error) : NULL;
  db_take_error (db, error);
  if (!policy) {
    policy = g_new (Policy, 1);
    *policy = (Policy){ .idle_minutes = 15,
                        .max_ntc_reads = 1e5,
                        .run_min_reads = 1e6,
                        .run_min_fetal_fraction = 0.04,
                        .run_max_no_call_rate = 0.25,
                        .language = g_strdup ("en"),
                        .approved_languages = g_strdup ("en") };
  }
  policy->version = version;
  return policy;
}

Policy *
policy_current (Db *db)
{
  return policy_load (db, db_last_id (db, policies_table.table));
}

gboolean
sex_is_locked (Db *db)
{
  g_autoptr (Policy) policy = policy_current (db);
  return policy->sex_locked;
}

void
policy_load_logo (Db *db, Policy *policy)
{
  auto_row StoredPolicy *row = db_get (db, &policies_table, policy->version);
  if (row && row->logo)
    policy->logo = db_get_data (db, "logos", row->logo, TRUE);
}

Policy *
policy_get (Session *session, GError **error)
{
  g_autoptr (Db) db = session_begin (session, DB_READ);
  g_autoptr (Policy) policy = policy_current (db);
  policy_load_logo (db, policy);
  return commit_with (db, policy, error);
}

RiskTable *
policy_risk_table (Db *db, const Policy *policy)
{
  GError *error = NULL;
  RiskTable *table = policy->risks ? risk_table_parse (policy->risks, &error) : NULL;
  db_take_error (db, error);
  return table;
}

char *
policy_risks_text (const Policy *policy)
{
  g_autoptr (GBytes) usual = resource_bytes ("data/risks.tsv");
  return g_strdup (policy->risks ? policy->risks : g_bytes_get_data (usual, NULL));
}

const char *
policy_key_label (const char *name)
{
  FOR_EACH_KEY (key)
  {
    if (g_str_equal (name, key->name))
      return _ (key->label);
  }
  return name;
}

static GStrv
split_languages (const char *list)
{
  return g_str_tokenize_and_fold (list ? list : "", NULL, NULL);
}

gboolean
policy_approves_language (const Policy *policy)
{
  g_auto (GStrv) approved = split_languages (policy->approved_languages);
  return policy->language && g_strv_contains ((const char *const *) approved, policy->language);
}

static char *
value_text_of (const Policy *policy, const Key *key)
{
  gconstpointer field = (const char *) policy + key->offset;
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  switch (key->kind) {
  case KIND_SWITCH:
    return g_strdup (*(const gboolean *) field ? "on" : "off");
  case KIND_WHOLE:
    return g_strdup_printf ("%d", *(const int *) field);
  case KIND_NUMBER:
    return g_strdup (g_ascii_formatd (number, sizeof number, "%.10g", *(const double *) field));
  case KIND_LOGO:
  case KIND_RISKS:
    return g_strdup (*(const gconstpointer *) field ? "(stored)" : "");
  default:
    return g_strdup (*(char *const *) field ? *(char *const *) field : "");
  }
}

GStrv
policy_assignments (const Policy *policy)
{
  GStrv assignments = g_new0 (char *, G_N_ELEMENTS (keys) + 1);
  FOR_EACH_KEY (key)
  {
    g_autofree char *value = value_text_of (policy, key);
    assignments[key - keys] = g_strconcat (key->name, "=", value, NULL);
  }
  return assignments;
}

static gboolean
set_switch (const Key *key, gboolean *field, const char *text, GError **error)
{
  g_autofree char *word = g_ascii_strdown (text, -1);
  *field = g_strv_contains ((const char *[]){ "on", "yes", "true", NULL }, word);
  return *field || g_strv_contains ((const char *[]){ "off", "no", "false", NULL }, word) ||
         fail (error, CHORION_ERROR_USAGE, _ ("%s cannot be “%s”. Use on or off."), key->name, text);
}

/* A fraction may have a decimal comma or be a percentage. In a count, a comma would be ambiguous. */
static gboolean
set_number (const Key *key, gpointer field, const char *text, GError **error)
{
  gboolean fraction = key->most <= 1;
  g_autofree char *plain = g_strdelimit (g_strdup (text), fraction ? "," : "", '.');
  char *end;
  double value = g_ascii_strtod (plain, &end);
  gboolean percent = fraction && g_str_equal (g_strchug (end), "%");
  value /= percent ? 100 : 1;
  if (end == plain || (*end && !percent) || !(value >= 0 && value <= key->most) ||
      (!fraction && value != floor (value)))
    return fail (error, CHORION_ERROR_USAGE, _ ("%s cannot be “%s”. Use a number from 0 to %.10g."),
                 key->name, text, key->most);
  if (key->kind == KIND_WHOLE)
    *(int *) field = value;
  else
    *(double *) field = value;
  return TRUE;
}

static gboolean
set_languages (const Key *key, char **field, const char *text, GError **error)
{
  g_auto (GStrv) codes = split_languages (text);
  gboolean valid = key->kind == KIND_LANGUAGES || g_strv_length (codes) == 1;
  for (char **code = codes; *code; code++)
    valid = valid && g_strv_contains (language_codes (), *code);
  g_autofree char *known = g_strjoinv (", ", (GStrv) language_codes ());
  g_free (*field);
  *field = g_strjoinv (",", codes);
  return valid || fail (error, CHORION_ERROR_USAGE, _ ("%s cannot be “%s”. The languages are: %s."),
                        key->name, text, known);
}

static gboolean
set_text (const Key *key, char **field, const char *text, GError **error)
{
  g_free (*field);
  *field = *text ? g_utf8_make_valid (text, -1) : NULL;
  return !*field || g_utf8_strlen (*field, -1) <= MAX_LETTERHEAD_LENGTH ||
         fail (error, CHORION_ERROR_LIMIT, _ ("%s is longer than %d characters. Shorten it."), key->name,
               MAX_LETTERHEAD_LENGTH);
}

static gboolean
set_from_file (Policy *policy, const Key *key, const char *path, GError **error)
{
  if (g_str_equal (path, "(stored)"))
    return TRUE;
  g_autoptr (GBytes) file = *path ? file_read_up_to (path, MAX_FILE_SIZE, error) : NULL;
  if (*path && !file)
    return FALSE;
  gboolean valid;
  if (key->kind == KIND_LOGO) {
    valid = !file || logo_check (file, error);
    g_bytes_unref (policy->logo);
    policy->logo = g_steal_pointer (&file);
  } else {
    g_free (policy->risks);
    policy->risks = file ? g_utf8_make_valid (g_bytes_get_data (file, NULL), -1) : NULL;
    g_autoptr (RiskTable) table = file ? risk_table_parse (policy->risks, error) : NULL;
    valid = !file || table;
  }
  if (!valid)
    g_prefix_error (error, "%s: ", path);
  return valid;
}

static gboolean
set_value (Policy *policy, const Key *key, const char *text, GError **error)
{
  gpointer field = G_STRUCT_MEMBER_P (policy, key->offset);
  switch (key->kind) {
  case KIND_SWITCH:
    return set_switch (key, field, text, error);
  case KIND_WHOLE:
  case KIND_NUMBER:
    return set_number (key, field, text, error);
  case KIND_TEXT:
    return set_text (key, field, text, error);
  case KIND_LANGUAGE:
  case KIND_LANGUAGES:
    return set_languages (key, field, text, error);
  default:
    return set_from_file (policy, key, text, error);
  }
}

static gboolean
assign (Policy *policy, const char *assignment, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (assignment, "=", 2);
  g_autoptr (GString) names = g_string_new (NULL);
  FOR_EACH_KEY (key)
  {
    if (parts[0] && parts[1] && g_str_equal (g_strstrip (parts[0]), key->name))
      return set_value (policy, key, g_strstrip (parts[1]), error);
    g_string_append_printf (names, "%s%s", names->len ? ", " : "", key->name);
  }
  return fail (error, CHORION_ERROR_USAGE, _ ("“%s” is not a policy. Use KEY=VALUE, with one of: %s."),
               assignment, names->str);
}

static gboolean
bytes_match (GBytes *a, GBytes *b)
{
  return a && b ? g_bytes_equal (a, b) : a == b;
}

/* The assignments that changed something. */
static char *
changes_text (const Policy *before, const Policy *after)
{
  g_auto (GStrv) old = policy_assignments (before);
  g_auto (GStrv) new = policy_assignments (after);
  GString *text = g_string_new (NULL);
  FOR_EACH_KEY (key)
  {
    if (!g_str_equal (old[key - keys], new[key - keys]) ||
        (key->kind == KIND_LOGO && !bytes_match (before->logo, after->logo)) ||
        (key->kind == KIND_RISKS && g_strcmp0 (before->risks, after->risks) != 0))
      g_string_append_printf (text, "%s%s", text->len ? "; " : "", new[key - keys]);
  }
  return g_string_free (text, FALSE);
}

static void
store_policy (Db *db, const Policy *before, const Policy *after)
{
  g_autofree char *changes = changes_text (before, after);
  if (!*changes)
    return;
  g_autoptr (GBytes) settings = record_save (RECORD_DESCRIBE (policy_describe), after);
  StoredPolicy row = { .settings = settings,
                       .bears_on_calls = before->min_fetal_fraction != after->min_fetal_fraction ||
                                         g_strcmp0 (before->risks, after->risks) != 0 };
  if (after->logo)
    row.logo = bytes_match (before->logo, after->logo) ? db_last_id (db, "logos")
                                                       : db_add_data (db, "logos", 0, after->logo);
  db_add (db, &policies_table, &row);
  audit_log (db, ACTION_POLICY, NULL, "%s", changes);
  if (before->sex_locked != after->sex_locked)
    cases_refresh (db, query_apply_sex_lock (db, after->sex_locked));
  if (before->accept_unmeasured_ff != after->accept_unmeasured_ff)
    cases_refresh (db,
                   query_apply_unmeasured (db, FLAG_UNMEASURED_FETAL_FRACTION, !after->accept_unmeasured_ff));
}

gboolean
policy_set (Session *session, const char *const *assignments, GError **error)
{
  g_autoptr (Db) db = session_write (session, PERMIT_MANAGE);
  g_autoptr (Policy) before = policy_current (db);
  g_autoptr (Policy) after = policy_current (db);
  policy_load_logo (db, before);
  policy_load_logo (db, after);
  for (int i = 0; db_ok (db) && assignments[i]; i++)
    if (!assign (after, assignments[i], error))
      return FALSE;
  store_policy (db, before, after);
  return db_commit (db, error);
}
