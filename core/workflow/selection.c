#include "workflow/selection.h"

#include "base/i18n.h"
#include "workflow/dossier.h"

static GPtrArray *
named_cases (Db *db, const char *const *sample_ids)
{
  GPtrArray *cases = g_ptr_array_new_with_free_func (row_free);
  for (int i = 0; sample_ids[i]; i++) {
    auto_row StoredSample *sample = sample_find (db, sample_ids[i]);
    g_ptr_array_add (cases, db_get (db, &cases_table, sample ? sample->id : 0));
  }
  return cases;
}

GPtrArray *
selection_load (Session *session, Permit permit, const Selection *selection, GError **error)
{
  Selection chosen = selection ? *selection : (Selection){ 0 };
  g_autoptr (Db) db = session_read (session, permit);
  g_autoptr (GPtrArray) cases =
      chosen.sample_ids ? named_cases (db, chosen.sample_ids) : query_cases (db, chosen.run);
  if (!chosen.sample_ids && chosen.run && cases->len == 0)
    db_fail (db, CHORION_ERROR_NOT_FOUND, _ ("The project has no run “%s”. Check the name."), chosen.run);
  return commit_with (db, cases, error);
}

gboolean
selection_log (Session *session, Permit permit, const Selection *selection, const char *what, GError **error)
{
  g_autofree char *which = NULL;
  if (selection && selection->sample_ids)
    which = g_strjoinv (", ", (GStrv) selection->sample_ids);
  else if (selection && selection->run)
    which = g_strconcat ("run ", selection->run, NULL);
  g_autofree char *detail = g_strconcat (what, ": ", which ? which : "all cases", NULL);
  return session_log (session, permit, ACTION_EXPORT, NULL, detail, error);
}
