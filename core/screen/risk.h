/* The chance of a condition before and after the test. */
#pragma once

#include "screen/analysis.h"

/* Prior risks and placental discordance: data/risks.tsv, or a laboratory's replacement. */
typedef struct RiskTable RiskTable;

const RiskTable *risk_table_default (void);
RiskTable *risk_table_parse (const char *text, GError **error);
void risk_table_free (RiskTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RiskTable, risk_table_free)

/* The chance at sampling that a fetus of this pregnancy has the condition. `source` may be NULL. */
double risk_prior (const RiskTable *table, const Clinical *clinical, int condition, PriorSource *source);

/* Whether the history allows DNA from someone else or from a tumour, which no chance here allows for. */
gboolean risk_has_other_dna (const Clinical *clinical);

/* The analysis's call and evidence, with the chances that follow from these clinical details: the stored
 * ones, or a counsellor's "what if". */
Risk risk_given (const RiskTable *table, const Analysis *analysis, const Clinical *clinical, int condition);
