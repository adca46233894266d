#include "screen/risk.h"

#include <math.h>

#include "base/error.h"
#include "base/i18n.h"
#include "base/resource.h"
#include "screen/names.h"

#define TYPICAL_WEEKS 12.0

/* The first rows are in the order of common_chroms. */
enum {
  ROW_RARE = N_COMMON,
  ROW_X,
  ROW_SEX_TRISOMY,
  ROW_SEGMENTS,
  N_ROWS
};
static const char *const row_names[N_ROWS] = { "21", "18", "13", "rare", "X", "sex_trisomy", "segments" };

enum {
  POPULATION,
  PLACENTA_ONLY,
  FETUS_ONLY,
  TWINS,
  AGE_A,
  AGE_B,
  AGE_C,
  AGE_D,
  LOSS_12,
  LOSS_18,
  LOSS_24,
  N_COLUMNS
};
static const struct {
  const char *name;
  double lowest, highest;
} columns[N_COLUMNS] = {
  { "population", 1e-9, 0.1 },
  { "placenta_only", 1e-9, 0.1 },
  { "fetus_only", 1e-9, 0.9 },
  { "twins", 0.1, 2 },
  { "a", 1, 20 },
  { "b", 0, 10 },
  { "c", 0, 2 },
  { "d", 10, 60 },
  { "loss_12", 0, 0.95 },
  { "loss_18", 0, 0.95 },
  { "loss_24", 0, 0.95 },
};

struct RiskTable {
  double rows[N_ROWS][N_COLUMNS];
};

static gboolean
parse_row (double *row, gboolean by_age, char **cells, int line, GError **error)
{
  guint needed = by_age ? N_COLUMNS : AGE_A;
  for (guint column = 0; column < needed; column++) {
    char *cell = column < g_strv_length (cells) ? g_strstrip (cells[column]) : NULL, *end = NULL;
    row[column] = cell && *cell ? g_ascii_strtod (g_strdelimit (cell, ",", '.'), &end) : NAN;
    if (!end || *end || !(row[column] >= columns[column].lowest && row[column] <= columns[column].highest))
      return fail (error, CHORION_ERROR_INPUT,
                   _ ("Line %d of the risk table: %s must be a number from %g to %g."), line,
                   columns[column].name, columns[column].lowest, columns[column].highest);
  }
  return TRUE;
}

RiskTable *
risk_table_parse (const char *text, GError **error)
{
  g_autoptr (RiskTable) table = g_new0 (RiskTable, 1);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  for (int line = 0; lines[line]; line++) {
    g_auto (GStrv) cells = g_strsplit (lines[line], "\t", -1);
    for (int row = 0; cells[0] && row < N_ROWS; row++)
      if (g_ascii_strcasecmp (g_strstrip (cells[0]), row_names[row]) == 0 &&
          !parse_row (table->rows[row], row < N_COMMON, cells + 1, line + 1, error))
        return NULL;
  }
  for (int row = 0; row < N_ROWS; row++) {
    if (table->rows[row][POPULATION] == 0) {
      fail (error, CHORION_ERROR_INPUT,
            _ ("The risk table has no row for “%s”. Start from the default table, and keep its tabs and its "
               "order of columns."),
            row_names[row]);
      return NULL;
    }
  }
  return g_steal_pointer (&table);
}

void
risk_table_free (RiskTable *table)
{
  g_free (table);
}

const RiskTable *
risk_table_default (void)
{
  static RiskTable *table;
  if (g_once_init_enter (&table)) {
    g_autoptr (GBytes) text = resource_bytes ("data/risks.tsv");
    g_once_init_leave (&table, risk_table_parse (g_bytes_get_data (text, NULL), NULL));
  }
  return table;
}

/* The share of affected pregnancies at `weeks` that reach term: straight lines through the table's points. */
static double
survival (const double *row, double weeks)
{
  const double at[] = { 12, 18, 24, 40 }, loss[] = { row[LOSS_12], row[LOSS_18], row[LOSS_24], 0 };
  weeks = CLAMP (weeks, 9, 40);
  int i = (weeks > at[1]) + (weeks > at[2]);
  double lost = loss[i] + (loss[i + 1] - loss[i]) * (weeks - at[i]) / (at[i + 1] - at[i]);
  return 1 - CLAMP (lost, 0, 0.95);
}

static double
singleton_prior (const double *row, const Clinical *clinical, PriorSource *source)
{
  gboolean donor = !isnan (clinical->donor_age), dated = !isnan (clinical->gestational_weeks);
  double age = donor ? clinical->donor_age : clinical->maternal_age;
  *source = PRIOR_POPULATION;
  if (row[AGE_A] == 0 || isnan (age))
    return row[POPULATION];
  *source = !dated ? PRIOR_AGE_ALONE : donor ? PRIOR_DONOR_AGE : PRIOR_MATERNAL_AGE;
  double at_term = 1 / (1 + exp (row[AGE_A] - row[AGE_B] / (1 + exp (-row[AGE_C] * (age - row[AGE_D])))));
  return at_term / survival (row, dated ? clinical->gestational_weeks : TYPICAL_WEEKS);
}

typedef struct {
  double prior, placenta_only, fetus_only;
  PriorSource source;
} Chances;

static Chances
row_chances (const RiskTable *table, const Clinical *clinical, int index)
{
  const double *row = table->rows[index];
  double fetuses = clinical->fetuses > 1 ? row[TWINS] : 1;
  Chances chances = { .placenta_only = fetuses * row[PLACENTA_ONLY], .fetus_only = row[FETUS_ONLY] };
  chances.prior = fmin (fetuses * singleton_prior (row, clinical, &chances.source), 0.5);
  if (index < N_COMMON && !isnan (clinical->prior[index])) {
    chances.prior = clinical->prior[index];
    chances.source = PRIOR_SUPPLIED;
  }
  return chances;
}

/* Monosomy X is confined to the placenta far more often than the other sex aneuploidies, so a call of either
 * kind takes its own row. */
static Chances
chances_of (const RiskTable *table, const Clinical *clinical, int condition, SexCall sex)
{
  if (condition < N_AUTOSOMES)
    return row_chances (table, clinical,
                        chrom_common_index (condition) < 0 ? ROW_RARE : chrom_common_index (condition));
  if (condition == CONDITION_SEGMENTS)
    return row_chances (table, clinical, ROW_SEGMENTS);
  Chances x = row_chances (table, clinical, ROW_X), other = row_chances (table, clinical, ROW_SEX_TRISOMY);
  if (sex_is_aneuploid (sex))
    return sex == SEX_X ? x : other;
  double prior = x.prior + other.prior;
  return (Chances){ prior, x.placenta_only + other.placenta_only,
                    (x.prior * x.fetus_only + other.prior * other.fetus_only) / prior, x.source };
}

double
risk_prior (const RiskTable *table, const Clinical *clinical, int condition, PriorSource *source)
{
  Chances chances = chances_of (table, clinical, condition, SEX_NO_CALL);
  if (source)
    *source = chances.source;
  return chances.prior;
}

gboolean
risk_has_other_dna (const Clinical *clinical)
{
  return (clinical->history &
          (HISTORY_VANISHED_TWIN | HISTORY_TRANSPLANT | HISTORY_TRANSFUSION | HISTORY_MALIGNANCY)) != 0;
}

Risk
risk_given (const RiskTable *table, const Analysis *analysis, const Clinical *clinical, int condition)
{
  Chances chances = chances_of (table, clinical, condition, analysis->sex.call);
  Risk risk = analysis->risk[condition];
  risk.prior = chances.prior;
  risk.prior_source = chances.source;
  risk.posterior = risk.ppv = risk.npv = NAN;
  /* A grey zone for any reason but weak evidence is one that the likelihood ratio does not describe. */
  gboolean modelled =
      risk.call != CALL_NO_CALL && (risk.call != CALL_GREY_ZONE || risk.reason == REASON_WEAK_EVIDENCE ||
                                    risk.reason == REASON_LIKELY_MOSAIC);
  if (!modelled || isnan (risk.log10_lr) || risk_has_other_dna (clinical))
    return risk;

  double ratio = pow (10, CLAMP (risk.log10_lr, -30, 30));
  double affected = chances.prior * ((1 - chances.fetus_only) * ratio + chances.fetus_only);
  double unaffected = (1 - chances.prior) * (chances.placenta_only * ratio + 1 - chances.placenta_only);
  risk.posterior = affected / (affected + unaffected);
  if (risk.call == CALL_HIGH_RISK)
    risk.ppv = risk.posterior;
  else if (risk.call == CALL_LOW_RISK)
    risk.npv = 1 - risk.posterior;
  return risk;
}
