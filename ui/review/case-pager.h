/* The rows of one query, held a few pages at a time so that a list of any length costs the same. */
#pragma once

#include "workflow/worklist.h"

typedef struct CasePager CasePager;

/* Holds nothing until it is read. Copies the query. With `before`, will read the pages that were asked of
 * that. */
CasePager *case_pager_new (const WorklistQuery *query, const CasePager *before);
void case_pager_free (CasePager *pager);

gboolean case_pager_read (CasePager *pager, Session *session, GError **error);
int case_pager_count (const CasePager *pager);

/* NULL for a row that it does not hold. Either way, notes that the row's page is wanted. */
const WorklistRow *case_pager_ask (CasePager *pager, int row);

/* The same, without the note. */
const WorklistRow *case_pager_peek (const CasePager *pager, int row);

/* −1 unless it holds that sample. */
int case_pager_find (const CasePager *pager, const char *sample_id);
