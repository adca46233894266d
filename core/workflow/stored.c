#include "workflow/stored.h"

#include <math.h>

#include "base/i18n.h"
#include "workflow/consent.h"

GcTrack *
genome_load (Db *db, gint64 genome)
{
  g_autoptr (GBytes) data = db_get_data (db, "gc_tracks", genome, genome != 0);
  GError *error = NULL;
  GcTrack *track =
      data ? record_load (RECORD_DESCRIBE (gc_track_describe), sizeof *track, data, &error) : NULL;
  db_take_error (db, error);
  return track;
}

Analysis *
analysis_load (Db *db, gint64 analysis, Profile **profile)
{
  g_autoptr (GBytes) result = db_get_data (db, "analysis_results", analysis, TRUE);
  g_autoptr (GBytes) bins = profile ? db_get_data (db, "profiles", analysis, FALSE) : NULL;
  GError *error = NULL;
  g_autoptr (Analysis) loaded = result ? analysis_unpack (result, &error) : NULL;
  if (profile)
    *profile = loaded && bins ? profile_unpack (bins, &error) : NULL;
  return db_take_error (db, error) ? g_steal_pointer (&loaded) : NULL;
}

Analysis *
analysis_load_shown (Db *db, gint64 analysis, Profile **profile)
{
  gboolean locked = sex_is_locked (db);
  Analysis *loaded = analysis_load (db, analysis, profile);
  if (loaded && locked)
    sex_remove (loaded, profile ? *profile : NULL);
  return loaded;
}

static GBytes *
fetch (Session *session, const char *table, gint64 id, GError **error)
{
  g_autoptr (Db) db = session_begin (session, DB_READ);
  g_autoptr (GBytes) data = db_get_data (db, table, id, TRUE);
  return commit_with (db, data, error);
}

Counts *
counts_load (Session *session, gint64 sample, GError **error)
{
  g_autoptr (GBytes) data = fetch (session, "counts", sample, error);
  return data ? counts_unpack (data, error) : NULL;
}

Reference *
reference_load (Session *session, int number, GError **error)
{
  g_autoptr (GBytes) data = fetch (session, "reference_models", number, error);
  return data ? reference_unpack (data, error) : NULL;
}

GBytes *
tallies_pack (const CountTallies *tallies)
{
  CountTallies copy = *tallies;
  double values[N_TALLIES];
  for (int i = 0; i < N_TALLIES; i++)
    values[i] = *count_tally (&copy, i);
  return g_bytes_new (values, sizeof values);
}

CountTallies
tallies_unpack (GBytes *bytes)
{
  CountTallies tallies;
  for (int i = 0; i < N_TALLIES; i++) {
    const double *value = g_bytes_get_region (bytes, sizeof *value, i * sizeof *value, 1);
    *count_tally (&tallies, i) = value ? *value : NAN;
  }
  return tallies;
}

int
reference_find (Db *db, int number)
{
  auto_row StoredActivation *active = db_newest (db, &activations_table);
  if (!active)
    db_fail (db, CHORION_ERROR_NOT_FOUND,
             _ ("The project has no reference yet. Import controls and train one."));
  else if (number < 0 || number > db_last_id (db, reference_versions_table.table))
    db_fail (db, CHORION_ERROR_NOT_FOUND, _ ("The project has no reference %d. Check the number."), number);
  return number || !active ? number : active->reference;
}
