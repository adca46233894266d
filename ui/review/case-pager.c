#include "ui/review/case-pager.h"

#define PAGE_ROWS 256

struct CasePager {
  WorklistQuery query;
  char *run, *search;
  int count;
  GHashTable *pages; /* each page's number, and its rows */
  GHashTable *asked; /* page numbers */
};

static void
rows_unref (gpointer rows)
{
  if (rows)
    g_ptr_array_unref (rows);
}

CasePager *
case_pager_new (const WorklistQuery *query, const CasePager *before)
{
  CasePager *pager = g_new0 (CasePager, 1);
  pager->query = *query;
  pager->query.run = pager->run = g_strdup (query->run);
  pager->query.search = pager->search = g_strdup (query->search);
  pager->pages = g_hash_table_new_full (NULL, NULL, NULL, rows_unref);
  pager->asked = g_hash_table_new (NULL, NULL);
  g_hash_table_insert (pager->pages, GINT_TO_POINTER (0), NULL);
  g_autoptr (GList) asked = before ? g_hash_table_get_keys (before->asked) : NULL;
  for (GList *link = asked; link; link = link->next)
    g_hash_table_insert (pager->pages, link->data, NULL);
  return pager;
}

void
case_pager_free (CasePager *pager)
{
  g_hash_table_unref (pager->pages);
  g_hash_table_unref (pager->asked);
  g_free (pager->run);
  g_free (pager->search);
  g_free (pager);
}

gboolean
case_pager_read (CasePager *pager, Session *session, GError **error)
{
  if ((pager->count = worklist_count (session, &pager->query, error)) < 0)
    return FALSE;
  GHashTableIter pages;
  g_hash_table_iter_init (&pages, pager->pages);
  for (gpointer number; g_hash_table_iter_next (&pages, &number, NULL);) {
    pager->query.offset = GPOINTER_TO_INT (number) * PAGE_ROWS;
    pager->query.limit = PAGE_ROWS;
    GPtrArray *rows = worklist_rows (session, &pager->query, error);
    if (!rows)
      return FALSE;
    g_hash_table_iter_replace (&pages, rows);
  }
  return TRUE;
}

int
case_pager_count (const CasePager *pager)
{
  return pager->count;
}

const WorklistRow *
case_pager_peek (const CasePager *pager, int row)
{
  const GPtrArray *rows =
      row < 0 ? NULL : g_hash_table_lookup (pager->pages, GINT_TO_POINTER (row / PAGE_ROWS));
  return rows && row % PAGE_ROWS < (int) rows->len ? rows->pdata[row % PAGE_ROWS] : NULL;
}

const WorklistRow *
case_pager_ask (CasePager *pager, int row)
{
  g_hash_table_add (pager->asked, GINT_TO_POINTER (row / PAGE_ROWS));
  return case_pager_peek (pager, row);
}

int
case_pager_find (const CasePager *pager, const char *sample_id)
{
  GHashTableIter pages;
  g_hash_table_iter_init (&pages, pager->pages);
  const GPtrArray *rows;
  for (gpointer number; g_hash_table_iter_next (&pages, &number, (gpointer *) &rows);)
    for (guint i = 0; rows && i < rows->len; i++)
      if (g_strcmp0 (((const WorklistRow *) rows->pdata[i])->sample_id, sample_id) == 0)
        return GPOINTER_TO_INT (number) * PAGE_ROWS + i;
  return -1;
}
