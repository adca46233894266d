/* A laboratory's choices: its rules, letterhead and risk table. Every change is a new version. */
#pragma once

#include "workflow/session.h"

typedef struct {
  gint64 version; /* 0 for the defaults */

  gboolean sex_locked;           /* removes sex everywhere */
  gboolean accept_unmeasured_ff; /* cases are not flagged for a fetal fraction that cannot be measured */
  double min_fetal_fraction;     /* a fixed floor; 0 for none */
  int idle_minutes;              /* until the window locks; 0 for never */

  double max_ntc_reads;                         /* in a no-template control */
  double run_min_reads, run_min_fetal_fraction; /* medians over a run's cases */
  double run_max_no_call_rate;

  char *laboratory, *address, *contact; /* the letterhead; the last two may have several lines */
  char *language;                       /* of reports: "en", "de" */
  char *approved_languages;             /* for clinical use, separated by commas */
  gboolean letter_paper;                /* otherwise A4 */
  gboolean annex;                       /* reports carry the technical annex */

  GBytes *logo; /* PNG; may be NULL */
  char *risks;  /* the text of a risk table; NULL for the default */
} Policy;

/* Needs no sign-in. */
Policy *policy_get (Session *session, GError **error);
void policy_free (Policy *policy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Policy, policy_free)

/* Applies "KEY=VALUE" assignments, all or none, and leaves other keys as they are. A key is a field's name. A
 * switch is "on" or "off". `logo` and `risks` take a file's path, or nothing to go back to the default. */
gboolean policy_set (Session *session, const char *const *assignments, GError **error);

/* "KEY=VALUE" for every key. */
GStrv policy_assignments (const Policy *policy);

/* A key in words, translated. An unknown one is returned as it is. */
const char *policy_key_label (const char *name);

/* The risk table in force, as a file for `risks`. Free it with g_free(). */
char *policy_risks_text (const Policy *policy);

/* Whether a manager has approved the reports' language for clinical use. */
gboolean policy_approves_language (const Policy *policy);
