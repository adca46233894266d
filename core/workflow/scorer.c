#include "workflow/scorer.h"

#include "base/i18n.h"
#include "screen/analyse.h"

struct Scorer {
  Session *session;
  Policy *policy;
  RiskTable *risks;
  GMutex lock;
  GHashTable *references; /* by number */
};

struct Scored {
  StoredAnalysis row;
  GBytes *result, *profile;
};

Scorer *
scorer_new (Session *session, Db *db)
{
  Scorer *scorer = g_new0 (Scorer, 1);
  scorer->session = session;
  scorer->policy = policy_current (db);
  scorer->risks = policy_risk_table (db, scorer->policy);
  scorer->references = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) reference_free);
  return scorer;
}

void
scorer_free (Scorer *scorer)
{
  g_hash_table_unref (scorer->references);
  g_mutex_clear (&scorer->lock);
  g_clear_pointer (&scorer->risks, risk_table_free);
  policy_free (scorer->policy);
  g_free (scorer);
}

Analysis *
scorer_analyse (Scorer *scorer, int reference, const Counts *counts, const Clinical *clinical,
                Profile **profile, GError **error)
{
  g_mutex_lock (&scorer->lock);
  Reference *models = g_hash_table_lookup (scorer->references, GINT_TO_POINTER (reference));
  if (!models) {
    models = reference_load (scorer->session, reference, error);
    if (models)
      g_hash_table_insert (scorer->references, GINT_TO_POINTER (reference), models);
  }
  g_mutex_unlock (&scorer->lock);
  CallPolicy policy = { scorer->policy->min_fetal_fraction, scorer->risks };
  return models ? analyse (models, counts, clinical, &policy, profile) : NULL;
}

static StoredAnalysis
summarise (const Analysis *analysis)
{
  float dosages[2][N_AUTOSOMES];
  for (int chrom = 0; chrom < N_AUTOSOMES; chrom++) {
    dosages[0][chrom] = analysis->dosage[chrom].dosage;
    dosages[1][chrom] = analysis->dosage[chrom].dosage_sd;
  }
  const FetalFraction *fraction = &analysis->fetal_fraction;
  StoredAnalysis row = { .software = CHORION_VERSION,
                         .tumour = analysis_suggests_tumour (analysis),
                         .both_sexes = fraction->measured_for_both_sexes,
                         .sex = analysis->sex.call,
                         .fetuses = analysis->fetuses,
                         .fetal_fraction = fraction->used,
                         .ffy = fraction->ffy,
                         .ffx = fraction->ffx,
                         .preface = fraction->preface,
                         .fraction_excess = fraction->excess,
                         .dosages = g_bytes_new (dosages, sizeof dosages) };
  for (int condition = 0; condition < N_CONDITIONS; condition++)
    call_set (&row.calls, condition, analysis->risk[condition].call);
  for (int i = 0; i < analysis->n_segments; i++)
    row.maternal |= analysis->segments[i].origin == ORIGIN_MATERNAL;
  return row;
}

/* 0 on failure. */
static int
choose_reference (Session *session, const StoredSample *sample, GError **error)
{
  g_autoptr (Db) db = session_begin (session, DB_READ);
  int reference = query_reference_without (db, sample->digest);
  if (!reference)
    db_fail (db, CHORION_ERROR_RULE,
             _ ("The reads of %s are in the reference, and cannot be scored against themselves. Check which "
                "file belongs to it, or train a reference without them and approve that."),
             sample->sample_id);
  return db_commit (db, error) ? reference : 0;
}

Scored *
scorer_score (Scorer *scorer, const StoredSample *sample, const Clinical *clinical, GError **error)
{
  int reference = choose_reference (scorer->session, sample, error);
  if (!reference)
    return NULL;
  g_autoptr (Counts) counts = counts_load (scorer->session, sample->id, error);
  g_autoptr (Profile) profile = NULL;
  g_autoptr (Analysis) analysis =
      counts ? scorer_analyse (scorer, reference, counts, clinical, &profile, error) : NULL;
  if (!analysis) {
    g_prefix_error (error, "%s: ", sample->sample_id);
    return NULL;
  }
  Scored *scored = g_new (Scored, 1);
  *scored =
      (Scored){ summarise (analysis), analysis_pack (analysis), profile ? profile_pack (profile) : NULL };
  scored->row.reference = reference;
  scored->row.policy = scorer->policy->version;
  return scored;
}

void
scored_store (Db *db, const Scored *scored, const StoredSample *sample, gint64 details)
{
  StoredAnalysis row = scored->row;
  row.sample = sample->id;
  row.details = details;
  row.time = db_actor (db)->time;
  gint64 id = db_add (db, &analyses_table, &row);
  db_add_data (db, "analysis_results", id, scored->result);
  if (scored->profile)
    db_add_data (db, "profiles", id, scored->profile);
  audit_log (db, ACTION_ANALYSE, sample->sample_id, "analysis %d, reference %d", (int) id, row.reference);
}

void
scored_free (Scored *scored)
{
  g_bytes_unref (scored->row.dosages);
  g_bytes_unref (scored->result);
  g_bytes_unref (scored->profile);
  g_free (scored);
}
