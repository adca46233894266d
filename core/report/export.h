/* Tables of cases, written one case at a time. docs/outputs.md lists the columns. */
#pragma once

#include "report/result.h"
#include "screen/profile.h"

typedef enum {
  EXPORT_JSON,    /* the technical record */
  EXPORT_CSV,     /* the same, with one row per case */
  EXPORT_LIS,     /* for a laboratory information system: one row per condition that was asked for */
  EXPORT_MULTIQC, /* a table of QC values; its file name must end in _mqc.tsv */
  N_EXPORT_FORMATS
} ExportFormat;

/* Everything is borrowed. */
typedef struct {
  /* For EXPORT_LIS, a signed and current result, cut down to consent. For the others the whole analysis, and
   * `clinical` may be NULL; `sex_locked` removes every field that tells the sex. */
  CaseResult result;
  int reference, analysis;  /* their numbers in the project */
  const char *run;          /* may be NULL */
  const char *status;       /* "unsigned", "signed" and so on */
  const char *const *flags; /* keys, ending in NULL; may be NULL */

  /* Only for EXPORT_LIS. */
  int report_version;
  const char *signer, *signed_at;
  gboolean simulated, validated;
} ExportCase;

typedef struct Exporter Exporter;

/* Buffers its output. The stream stays open. */
Exporter *exporter_new (ExportFormat format, GOutputStream *stream);
gboolean exporter_add (Exporter *exporter, const ExportCase *item, GError **error);
gboolean exporter_finish (Exporter *exporter, GError **error);
void exporter_free (Exporter *exporter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Exporter, exporter_free)

typedef enum {
  TRACK_BEDGRAPH, /* the log2 ratio of each assessable bin */
  TRACK_BED,      /* the gains and losses */
  TRACK_SEG,      /* the same, with the stretches between them */
  N_TRACK_FORMATS
} TrackFormat;

/* "bedgraph", "bed" or "seg": the format's name and its files' extension. */
const char *track_extension (TrackFormat format);

/* One sample's file for IGV. With `sex_locked`, X and Y are left out. */
GBytes *track_render (TrackFormat format, const char *sample_id, const Analysis *analysis,
                      const Profile *profile, gboolean sex_locked);
