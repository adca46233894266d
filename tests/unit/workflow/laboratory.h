/* A small simulated laboratory for each test, and short ways of acting in it. Unless it takes a GError, a
 * helper asserts that it worked. The running test owns whatever a helper returns. */
#pragma once

#include "base/error.h"
#include "simulate/simulate.h"
#include "support/support.h"
#include "workflow/analysing.h"
#include "workflow/audit.h"
#include "workflow/counselling.h"
#include "workflow/exports.h"
#include "workflow/import.h"
#include "workflow/policy.h"
#include "workflow/references.h"
#include "workflow/runs.h"
#include "workflow/signing.h"
#include "workflow/users.h"
#include "workflow/worklist.h"

#define PASSWORD "correct horse"
#define N_CONTROLS 32
#define READS 12e6

/* One project, open once for each user. It has controls and a first reference, not yet approved, that
 * measures the fetal fraction for both sexes. */
typedef struct {
  const char *path;
  Session *system, *geneticist, *counsellor, *manager;
} Lab;

Lab *lab_new (void);
Session *open_as (const char *path, const char *login);

/* `details` is "KEY=VALUE;..." with a sheet's columns, on top of a patient of 30 at 12 weeks whose ID and
 * name follow from the sample's ID. A zeroed `sim` is an ordinary female pregnancy. */
typedef struct {
  const char *id;
  SimSample sim;
  const char *details;
} Sample;

#define MALE                                                                                                 \
  {                                                                                                          \
    .fetus = "XY"                                                                                            \
  }
#define TRISOMY_21                                                                                           \
  {                                                                                                          \
    .fetus = "XX,+21"                                                                                        \
  }
#define SHALLOW                                                                                              \
  {                                                                                                          \
    .reads = 3e5                                                                                             \
  }

Counts *sample_counts (const Sample *sample);
gboolean import_some (Session *session, const Sample *samples, int n, Batch *batch, GError **error);

/* Imports, and with add() analyses too. */
void import_one (Lab *lab, Sample sample);
#define add(lab, ...) add_one (lab, (Sample){ __VA_ARGS__ })
void add_one (Lab *lab, Sample sample);

Batch *new_batch (void);
CaseView *view (Lab *lab, const char *id);
void accept_calls (Lab *lab, const char *id);
void sign (Lab *lab, const char *id);
void correct (Lab *lab, const char *id, const char *details);
void set_policy (Lab *lab, const char *assignment);
void train (Lab *lab);

/* Why signing failed, or NULL if it did not. */
const char *try_to_sign (Lab *lab, const char *id, gint64 token);

GBytes *report_of (Lab *lab, const char *id, int version);
const char *pdf_text (GBytes *pdf);
const char *exported (Session *session, ExportFormat format);
GPtrArray *keep_rows (GPtrArray *rows);

/* Runs SQL on the file behind the product's back, and returns the first value. */
gint64 run_sql (const char *path, const char *sql);
GBytes *file_bytes (const char *path);
void write_bytes (const char *path, GBytes *bytes);
void assert_verifies (Session *session);

#define IDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* `call` uses `&error`. */
#define assert_works(call)                                                                                   \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    GError *error = NULL;                                                                                    \
    gboolean worked = !!(call);                                                                              \
    g_assert_no_error (error);                                                                               \
    g_assert_true (worked);                                                                                  \
  }                                                                                                          \
  G_STMT_END
#define assert_refused(code, call)                                                                           \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    g_autoptr (GError) error = NULL;                                                                         \
    g_assert_false (!!(call));                                                                               \
    g_assert_error (error, CHORION_ERROR, CHORION_ERROR_##code);                                             \
  }                                                                                                          \
  G_STMT_END

#define assert_has(text, part) assert_holds (text, part, TRUE, G_STRLOC)
#define assert_lacks(text, part) assert_holds (text, part, FALSE, G_STRLOC)
void assert_holds (const char *text, const char *part, gboolean expected, const char *where);

void add_consent_tests (void);
void add_fault_tests (void);
void add_filing_tests (void);
void add_intake_tests (void);
void add_list_tests (void);
void add_record_tests (void);
void add_signing_tests (void);
void add_user_tests (void);
void add_word_tests (void);
