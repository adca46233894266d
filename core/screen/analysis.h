/* One sample scored against one reference. NAN is "could not be computed". Fractions are 0 to 1. */
#pragma once

#include "genome/grid.h"
#include "input/clinical.h"
#include "screen/published/scores.h"

typedef enum {
  CALL_NO_CALL,
  CALL_LOW_RISK,
  CALL_GREY_ZONE,
  CALL_HIGH_RISK,
  N_CALLS
} Call;

/* Why a call is absent or grey. */
typedef enum {
  REASON_NONE,
  REASON_FEW_READS,
  REASON_OTHER_BUILD,
  REASON_OTHER_FILTERS,
  REASON_POOR_FIT, /* unlike the controls: another protocol, or a failed library */
  REASON_LOW_FETAL_FRACTION,
  REASON_BELOW_FLOOR, /* under the laboratory's fixed floor */
  REASON_TUMOUR_PATTERN,
  REASON_MANY_FETUSES,
  REASON_NOT_ASSESSABLE, /* too little of the chromosome can be read */
  REASON_WEAK_EVIDENCE,
  REASON_LIKELY_MOSAIC,
  REASON_DEFICIT,
  REASON_METHODS_DISAGREE,
  REASON_MATERNAL, /* too large to be the fetus's */
  REASON_NO_SEX_MODEL,
  REASON_HISTORY,
  REASON_PARTIAL,    /* only part of the chromosome is changed */
  REASON_OTHER_BINS, /* they do not add up to the reference's */
  REASON_ADULT_MALE, /* X and Y are a man's: a swapped sample, or a transplant */
  REASON_OTHER_DNA,  /* the counts suggest it, where REASON_HISTORY is the history */
  N_REASONS
} Reason;

typedef enum {
  PRIOR_NONE,
  PRIOR_MATERNAL_AGE,
  PRIOR_DONOR_AGE,
  PRIOR_SUPPLIED,
  PRIOR_POPULATION,
  PRIOR_AGE_ALONE, /* the gestation is unknown */
  N_PRIOR_SOURCES
} PriorSource;

/* The result for one condition. */
typedef struct {
  Call call;
  Reason reason;
  double log10_lr; /* of the placenta being affected, against not */
  PriorSource prior_source;
  double prior, posterior; /* that the fetus is affected, allowing for a placenta that differs */
  double ppv, npv;         /* the one that goes with a high-risk or a low-risk call */
} Risk;

/* The combined model's measurement of one autosome, in copies above two. */
typedef struct {
  double dosage, dosage_sd;
  double unmasked_dosage; /* with the mother's own gains and losses left in */
  double counting_sd;     /* the part of the error that more reads would shrink */
  double miss_chance;     /* that a full trisomy would have stayed within 3 SD in this sample */
  double xu_posterior;    /* Xu's Bayes factor times the prior odds, with no allowance for the placenta */
} Dosage;

typedef struct {
  double used, sd; /* NAN unless measured: weight and week alone are no measurement */
  double ffy, ffx, preface, size;
  double ffy_sd, ffx_sd;
  gboolean measured_for_both_sexes; /* whether this reference could measure it whatever the fetus's sex */
  double excess; /* in SD, how far PREFACE or size, whichever is higher, is over a single boy's FFY */
} FetalFraction;

typedef enum {
  SEX_NO_CALL,
  SEX_XX,
  SEX_XY,
  SEX_X,
  SEX_XXX,
  SEX_XXY,
  SEX_XYY,
  SEX_XX_XX,
  SEX_XX_XY,
  SEX_XY_XY,
  N_SEX_CALLS
} SexCall;

typedef struct {
  SexCall call;
  Reason reason;             /* for no call */
  double probability;        /* of the call */
  gboolean maternal_x;       /* X is further off than a fetus could put it */
  double twin_ratio;         /* Raman: FFY over PREFACE */
  double density1, density2; /* Raman: (FFY + FFX) / (2 PREFACE), and FFY − FFX */
  gboolean density2_outlier; /* beyond 3 SD */
} Sex;

typedef enum {
  ORIGIN_UNCERTAIN,
  ORIGIN_FETAL,
  ORIGIN_MATERNAL,
  N_ORIGINS
} Origin;

/* A gain or loss of part of a chromosome; 0-based, end excluded. */
typedef struct {
  int chrom, start, end;
  double log2_ratio, z;
  Origin origin;
} Segment;

/* What a sample can say of a named region (genome/regions.h). */
typedef struct {
  char *name;
  gboolean assessable; /* enough of it is unmasked, and a fetal deletion would have been seen */
  double z;
} RegionResult;

typedef struct {
  gboolean pass;
  int reasons;   /* bit r is set for each Reason that stopped every call */
  double reads;  /* autosomal */
  double misfit; /* the sample's scatter over what its depth explains: about 1 when it is like the controls */
  int bin_size;  /* of the sample's counts */
  gboolean stranded, paired;
} Quality;

typedef struct {
  Build build;
  int fetuses; /* as analysed: 1 when unknown */
  Quality quality;
  FetalFraction fetal_fraction;
  Sex sex;
  Risk risk[N_CONDITIONS];
  Dosage dosage[N_AUTOSOMES];
  Scores scores;
  Segment *segments;
  int n_segments;
  double smallest_segment; /* bp: the fetal segment that would be found nine times in ten */
  RegionResult *regions;
  int n_regions;
} Analysis;

/* Every call absent and every number NAN. */
Analysis *analysis_new (void);
void analysis_free (Analysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Analysis, analysis_free)

GBytes *analysis_pack (const Analysis *analysis);
Analysis *analysis_unpack (GBytes *bytes, GError **error);

/* Whether the many-segment pattern stopped every call. */
gboolean analysis_suggests_tumour (const Analysis *analysis);
