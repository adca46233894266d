/* A laboratory's policy, and how it is doing. */
#include "cli.h"
#include "screen/names.h"
#include "terminal.h"
#include "workflow/policy.h"
#include "workflow/trends.h"

static char **assignments;
static char *group_name;
static gboolean show_risks;

static gboolean
policy (Invocation *call, GError **error)
{
  if (assignments && !policy_set (call->session, (const char *const *) assignments, error))
    return FALSE;
  g_autoptr (Policy) present = policy_get (call->session, error);
  if (!present)
    return FALSE;
  g_autofree char *risks = policy_risks_text (present);
  if (show_risks)
    fputs (risks, stdout);
  g_auto (GStrv) lines = policy_assignments (present);
  for (char **line = lines; *line && !show_risks && !assignments; line++)
    say ("%s", *line);
  return TRUE;
}

static const char *
group_key (int group)
{
  static const char *const keys[N_TREND_GROUPS] = {
    [TREND_BY_RUN] = "run",
    [TREND_BY_LOT] = "lot",
    [TREND_BY_INSTRUMENT] = "instrument",
  };
  return keys[group];
}

static gboolean
trends (Invocation *call, GError **error)
{
  int group = choose ("--by", group_name ?: "run", group_key, N_TREND_GROUPS, error);
  g_autoptr (GPtrArray) rows = group < 0 ? NULL : trends_list (call->session, group, error);
  if (!rows)
    return FALSE;
  g_autoptr (Table) table =
      table_new (_ ("Name|Cases|Million reads|Fetal fraction|No call|Grey zone|High risk|Hours to sign"));
  for (guint i = 0; i < rows->len; i++) {
    const TrendRow *row = rows->pdata[i];
    table_text (table, row->name);
    table_number (table, row->n_cases, 0);
    table_number (table, row->median_reads / 1e6, 1);
    table_percent (table, row->median_fetal_fraction);
    table_percent (table, row->no_call_rate);
    table_percent (table, row->grey_rate);
    table_percent (table, row->positive_rate);
    table_number (table, row->median_hours_to_sign, 1);
  }
  table_print (table);
  return TRUE;
}

static void
add_rate (Table *table, int condition, const char *name, const Rate *rate)
{
  table_take (table, condition_label (condition));
  table_text (table, name);
  table_take (table, g_strdup_printf ("%d/%d", rate->hits, rate->n));
  table_percent (table, rate->value);
  table_percent (table, rate->low);
  table_percent (table, rate->high);
}

static gboolean
performance (Invocation *call, GError **error)
{
  g_autoptr (GPtrArray) rows = performance_list (call->session, error);
  if (!rows)
    return FALSE;
  g_autoptr (Table) table = table_new (_ ("Condition|Measure|Count|Value|95% from|to"));
  for (guint i = 0; i < rows->len; i++) {
    const Performance *row = rows->pdata[i];
    add_rate (table, row->condition, _ ("Sensitivity"), &row->sensitivity);
    add_rate (table, row->condition, _ ("Specificity"), &row->specificity);
    add_rate (table, row->condition, _ ("PPV"), &row->ppv);
    add_rate (table, row->condition, _ ("NPV"), &row->npv);
    add_rate (table, row->condition, _ ("Follow-up"), &row->follow_up);
  }
  table_print (table);
  return TRUE;
}

const Command management_commands[] = {
  { "policy", "PROJECT", N_ ("Show or change the policy and letterhead"), policy, 0, 0,
    OPTIONS ({ "set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &assignments, N_ ("Change one item"), "KEY=VALUE" },
             { "risks", 0, 0, G_OPTION_ARG_NONE, &show_risks,
               N_ ("Print the risk table in force, to edit for --set risks=FILE") }),
    N_ ("Without --set, lists every key. A switch is on or off; logo and risks take a file's path.") },
  { "trends", "PROJECT", N_ ("Show depth, fetal fraction and call rates over time"), trends, 0, 0,
    OPTIONS (
        { "by", 0, 0, G_OPTION_ARG_STRING, &group_name, N_ ("run (default), lot or instrument"), "GROUP" }) },
  { "performance", "PROJECT", N_ ("Show sensitivity, specificity and PPV from recorded outcomes"),
    performance, 0, 0 },
  { NULL },
};
