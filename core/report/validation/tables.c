#include "report/validation/tables.h"

#include <math.h>

#include "base/i18n.h"
#include "screen/names.h"
#include "stats/proportion.h"

#define MAX_COLUMNS 7

typedef enum {
  END,
  CV,
  SENSITIVITY,
  SPECIFICITY,
  GREY_UNAFFECTED,
  GREY_AFFECTED,
  NO_CALL,
  LIMIT,
} Measure;

static const char *const headings[] = {
  [CV] = N_ ("CV"),
  [SENSITIVITY] = N_ ("Sensitivity"),
  [SPECIFICITY] = N_ ("Specificity"),
  [GREY_UNAFFECTED] = N_ ("Grey, unaffected"),
  [GREY_AFFECTED] = N_ ("Grey, affected"),
  [NO_CALL] = N_ ("No call"),
  [LIMIT] = N_ ("Limit of detection"),
};

typedef enum {
  BY_TRISOMY,
  BY_METHOD,
  BY_CORRECTION
} Rows;

typedef struct {
  const char *title, *caption;
  Rows rows;
  gboolean known, by_depth;
  Measure measures[MAX_COLUMNS + 1];
} Layout;

#define RATES SENSITIVITY, SPECIFICITY, GREY_UNAFFECTED, GREY_AFFECTED, NO_CALL

static const Layout layouts[N_VALIDATION_TABLES] = {
  [VALIDATION_SUMMARY] = { N_ ("The combined call on controls and spike-ins"),
                           N_ ("Sensitivity and specificity are among the samples called high or low risk; "
                               "the other "
                               "rates are of all samples. Each has its 95% interval."),
                           BY_TRISOMY, .measures = { CV, RATES, LIMIT } },
  [VALIDATION_SUMMARY_KNOWN] = { N_ ("The combined call on known outcomes"),
                                 N_ ("Each pregnancy was scored by a reference that does not contain it."),
                                 BY_TRISOMY, .known = TRUE, .measures = { RATES } },
  [VALIDATION_METHODS] = { N_ ("Each method on controls and spike-ins"),
                           N_ ("Held-out controls as they were sequenced, and the same with a trisomy added "
                               "at their "
                               "own fetal fraction."),
                           BY_METHOD, .measures = { CV, RATES } },
  [VALIDATION_KNOWN] = { N_ ("Each method on known outcomes"),
                         N_ ("A pregnancy with another condition counts as unaffected by this one."),
                         BY_METHOD, .known = TRUE, .measures = { RATES } },
  [VALIDATION_LIMITS] = { N_ ("Limit of detection by depth"),
                          N_ ("The share of the plasma’s DNA that must carry the trisomy for a high-risk "
                              "call 19 times "
                              "in 20. A dash means that it could not be estimated."),
                          BY_METHOD, .by_depth = TRUE, .measures = { LIMIT } },
  [VALIDATION_DEPTHS] = { N_ ("Controls by depth"), N_ ("The held-out controls, thinned at random."),
                          BY_METHOD, .by_depth = TRUE, .measures = { SPECIFICITY, GREY_UNAFFECTED } },
  [VALIDATION_CORRECTIONS] = { N_ ("Each correction on controls and spike-ins"),
                               N_ ("Johansson’s methods, fitted anew under each correction. The combined "
                                   "call makes its "
                                   "own corrections."),
                               BY_CORRECTION,
                               .measures = { CV, SENSITIVITY, SPECIFICITY, GREY_UNAFFECTED, GREY_AFFECTED,
                                             LIMIT } },
};

/* Takes over `number`. */
static char *
percent (char *number)
{
  g_autofree char *taken = number;
  return g_strdup_printf (C_ ("percentage", "%s%%"), taken);
}

/* To a tenth of a percent, but never rounded to all or nothing. */
static char *
rate_text (double fraction)
{
  if (fraction == 0 || fraction == 1)
    return number_text (100 * fraction, 0);
  return number_text (CLAMP (100 * fraction, 0.1, 99.9), 1);
}

static ValidationCell
interval_cell (double estimate, double low, double high)
{
  if (isnan (estimate))
    return (ValidationCell){ NULL };
  g_autofree char *from = rate_text (low);
  g_autofree char *to = rate_text (high);
  return (ValidationCell){ percent (rate_text (estimate)), g_strconcat (from, "–", to, NULL) };
}

static ValidationCell
rate_cell (int hits, int n)
{
  Proportion rate = proportion_of (hits, n);
  ValidationCell cell = interval_cell (rate.estimate, rate.low, rate.high);
  if (n > 0)
    cell.counts = g_strdup_printf ("%d/%d", hits, n);
  return cell;
}

static ValidationCell
limit_cell (const DetectionLimit *limit)
{
  if (isnan (limit->over) && isnan (limit->under))
    return interval_cell (limit->dosage, limit->low, limit->high);
  g_autofree char *end = percent (rate_text (fmax (limit->over, limit->under)));
  return (ValidationCell){ g_strconcat (isnan (limit->over) ? "< " : "> ", end, NULL) };
}

static ValidationCell
measure_cell (const Performance *performance, Measure measure, gboolean known, int depth)
{
  const Tally *affected = known ? &performance->affected : &performance->spike_ins;
  const Tally *unaffected = known ? &performance->unaffected : &performance->at[depth].controls;
  switch (measure) {
  case CV:
    return (ValidationCell){ isnan (performance->cv) ? NULL
                                                     : percent (number_text (100 * performance->cv, 3)) };
  case SENSITIVITY:
    return rate_cell (affected->calls[CALL_HIGH_RISK], tally_resolved (affected));
  case SPECIFICITY:
    return rate_cell (unaffected->calls[CALL_LOW_RISK], tally_resolved (unaffected));
  case GREY_UNAFFECTED:
    return rate_cell (unaffected->calls[CALL_GREY_ZONE], tally_total (unaffected));
  case GREY_AFFECTED:
    return rate_cell (affected->calls[CALL_GREY_ZONE], tally_total (affected));
  case NO_CALL:
    return rate_cell (affected->calls[CALL_NO_CALL] + unaffected->calls[CALL_NO_CALL],
                      tally_total (affected) + tally_total (unaffected));
  default:
    return limit_cell (&performance->at[depth].limit);
  }
}

typedef struct {
  const Validation *validation;
  const Layout *layout;
  int n_depths;
  GArray *cells;
} Builder;

static void
add_cell (Builder *builder, ValidationCell cell)
{
  g_array_append_val (builder->cells, cell);
}

static void
add_headings (Builder *builder)
{
  const Layout *layout = builder->layout;
  add_cell (builder,
            (ValidationCell){ g_strdup (layout->rows == BY_TRISOMY ? _ ("Condition") : _ ("Method")) });
  for (const Measure *measure = layout->measures; *measure != END; measure++)
    for (int depth = 0; depth < builder->n_depths; depth++)
      add_cell (builder,
                (ValidationCell){ g_strdup (_ (headings[*measure])),
                                  layout->by_depth ? depth_label (builder->validation, depth) : NULL });
}

static void
add_row (Builder *builder, ValidationCell name, const Performance *performance)
{
  add_cell (builder, name);
  for (const Measure *measure = builder->layout->measures; *measure != END; measure++)
    for (int depth = 0; depth < builder->n_depths; depth++)
      add_cell (builder, measure_cell (performance, *measure, builder->layout->known, depth));
}

static void
add_rows (Builder *builder, int common)
{
  const Performance *variants = builder->validation->of[common];
  Rows rows = builder->layout->rows;
  for (int i = 0; rows == BY_TRISOMY && i < N_COMMON; i++)
    add_row (builder, (ValidationCell){ condition_label (common_chroms[i]) },
             &builder->validation->of[i][METHOD_COMBINED]);
  for (Method method = 0; rows == BY_METHOD && method < N_METHODS; method++)
    add_row (builder, (ValidationCell){ g_strdup (method_label (method)) }, &variants[method]);
  for (int i = 0; rows == BY_CORRECTION && i < N_CORRECTED_METHODS * N_CORRECTIONS; i++) {
    Method method = METHOD_Z + i / N_CORRECTIONS;
    const Performance *performance = &variants[variant_of (method, i % N_CORRECTIONS)];
    if (!isnan (performance->at[0].spread))
      add_row (builder,
               (ValidationCell){ g_strdup (method_label (method)),
                                 g_strdup (correction_label (i % N_CORRECTIONS)) },
               performance);
  }
}

ValidationTable *
validation_table (const Validation *validation, ValidationTableKind kind, int common)
{
  const Layout *layout = &layouts[kind];
  if ((layout->known && validation->n_known == 0) ||
      (kind == VALIDATION_DEPTHS && isnan (validation->depth[1])))
    return NULL;
  Builder builder = { validation, layout, 1, g_array_new (FALSE, FALSE, sizeof (ValidationCell)) };
  while (layout->by_depth && builder.n_depths < N_DEPTHS && !isnan (validation->depth[builder.n_depths]))
    builder.n_depths++;
  ValidationTable *table = g_new (ValidationTable, 1);
  add_headings (&builder);
  *table = (ValidationTable){ _ (layout->title), _ (layout->caption), (int) builder.cells->len };
  add_rows (&builder, common);
  table->n_rows = (int) builder.cells->len / table->n_columns;
  table->cells = (ValidationCell *) g_array_free (builder.cells, FALSE);
  return table;
}

void
validation_table_free (ValidationTable *table)
{
  if (!table)
    return;
  for (ValidationCell *cell = table->cells; cell < table->cells + table->n_rows * table->n_columns; cell++) {
    g_free (cell->value);
    g_free (cell->interval);
    g_free (cell->counts);
  }
  g_free (table->cells);
  g_free (table);
}

char *
validation_scope (const Validation *validation)
{
  g_autofree char *depth = depth_label (validation, 0);
  return g_strdup_printf (
      _ ("Controls held out: %d, in %d folds, with a median of %s. Other samples with a known "
         "outcome: %d."),
      validation->n_controls, validation->n_folds, depth, validation->n_known);
}

GStrv
validation_cautions (const Validation *validation)
{
  g_autoptr (GPtrArray) cautions = g_ptr_array_new ();
  g_ptr_array_add (cautions,
                   g_strdup (_ ("Spike-ins are made by computer from the controls. They show what the "
                                "counting can detect, and are no measure of clinical sensitivity.")));
  if (!isnan (validation->median_fraction)) {
    g_autofree char *lowest = percent (rate_text (validation->lowest_fraction));
    g_autofree char *highest = percent (rate_text (validation->highest_fraction));
    g_autofree char *median = percent (rate_text (validation->median_fraction));
    g_ptr_array_add (
        cautions,
        g_strdup_printf (_ ("The sensitivity holds for the controls’ fetal fractions: %s to %s, with a "
                            "median of %s. The limit of detection shows what happens at lower ones."),
                         lowest, highest, median));
  }
  for (int common = 0; common < N_COMMON; common++) {
    g_autofree char *condition = condition_label (common_chroms[common]);
    if (tally_total (&validation->of[common][METHOD_COMBINED].affected) == 0)
      g_ptr_array_add (cautions, g_strdup_printf (_ ("%s: no confirmed pregnancy was tried."), condition));
  }
  if (validation->n_left_out > 0)
    g_ptr_array_add (
        cautions, g_strdup_printf (_ ("Controls that the reference refused, and that are not counted here: "
                                      "%d. Leaving them out flatters the specificity and the no-call rate."),
                                   validation->n_left_out));
  if (validation->n_assumed_fractions > 0)
    g_ptr_array_add (cautions,
                     g_strdup_printf (_ ("Controls with no measured fetal fraction, spiked at 10%%: %d."),
                                      validation->n_assumed_fractions));
  g_ptr_array_add (
      cautions,
      g_strdup (
          _ ("A held-out control may share its sequencing run with the reference. New runs can vary more.")));
  g_ptr_array_add (cautions, g_strdup (_ ("Sex chromosomes, other trisomies and segments are not covered.")));
  g_ptr_array_add (cautions, NULL);
  return (GStrv) g_ptr_array_steal (cautions, NULL);
}
