#include "screen/combined/segments.h"

#include <math.h>

#include "genome/cytobands.h"
#include "genome/regions.h"
#include "methods/maternal-cnv.h"
#include "screen/combined/residuals.h"

/* The prior for a fetal segment: a gain or a loss, anywhere, with a length that is even on a log scale. */
#define GENOME_SIZE 2.7e9
#define SHORTEST 1500000
#define LONGEST 6e7

/* Each named region has this share of the prior besides, since its breakpoints recur. */
#define REGION_SHARE 0.01

/* A stretch is looked at from this Z, and is a fetal segment from this Bayes factor. About 0.2% of euploid
 * samples reach it by chance, and a segment that is found nine times in ten has about FOUND_Z. */
#define CANDIDATE_Z 4.5
#define FETAL_BAYES_FACTOR 15.0
#define FOUND_Z 6.9
#define FOUND_IN_REGION_Z 5.6

/* A segment whose height fits no fetus has no prior, so it must be beyond chance anywhere. */
#define CERTAIN_Z 6.5

/* In squared Z, what a stretch must gain on the whole chromosome to pay for its two free ends. */
#define PART_COST 18.0
#define WHOLE_Z 4.0

/* A change that spares less of a chromosome than this is one of the whole. */
#define LEAST_REST 0.1

/* A lower segment is taken for no fetus's, as a share of the full height. */
#define LEAST_MOSAIC 0.25

/* From this length a stretch is as noisy, beyond counting, as a whole chromosome. */
#define LONG_RANGE 4e7

#define PERICENTRIC 5000000
#define LEAST_READABLE 0.3
#define SHORTEST_MATERNAL 300000
#define MOST_PER_CHROMOSOME 8

typedef struct {
  Coverage *coverage;
  const Levels *levels;
  const Errors *errors;
  const Expected *expected;
  Grid grid;
  Windows residuals;
  double chrom_weight[N_SCORED], weight_per_base;
  GArray *segments;
  double bayes_factor;
  gboolean masked;
} Search;

static Stretch
stretch_of (const Windows *windows, int start, int end)
{
  Stretch stretch = { start, end };
  for (int bin = start; bin < end; bin++) {
    stretch.mean += windows->weight[bin] * windows->shift[bin];
    stretch.weight += windows->weight[bin];
  }
  stretch.mean = stretch.weight > 0 ? stretch.mean / stretch.weight : 0;
  return stretch;
}

/* The error of a stretch's mean. Beyond counting, it has a block's noise when short and the chromosome's when
 * long. */
static double
error_of (const Search *search, int chrom, double weight)
{
  double block = search->errors->block_inflation, all = search->chrom_weight[chrom];
  double longness = fmin (weight / fmin (all, LONG_RANGE * search->weight_per_base), 1);
  double whole = pow (search->errors->sd[chrom], 2) * all;
  return sqrt ((block + fmax (whole - block, 0) * longness) / weight);
}

Segment
segment_of (const Grid *grid, int chrom, const Stretch *stretch, double sd, Origin origin)
{
  int start = (stretch->start - grid->first[chrom]) * grid->bin_size;
  int end = MIN ((stretch->end - grid->first[chrom]) * grid->bin_size, chrom_length (grid->build, chrom));
  return (
      Segment){ chrom, start, end, log2 (fmax (1 + stretch->mean, 1 / 128.0)), stretch->mean / sd, origin };
}

/* The runs that Xu's model found, on the finer bins that it ran on. */
static void
list_maternal (Search *search, int chrom)
{
  const Coverage *coverage = search->coverage;
  const Grid *grid = coverage->grid;
  for (int bin = grid->first[chrom]; bin < grid->first[chrom + 1];) {
    Stretch run = { .start = -1 };
    int state = coverage->maternal[bin], assessable = 0;
    for (; bin < grid->first[chrom + 1] && coverage->maternal[bin] == state; bin++) {
      if (state == MATERNAL_NORMAL || coverage->weight[bin] == 0)
        continue;
      run.start = run.start < 0 ? bin : run.start;
      run.end = bin + 1;
      run.mean += coverage->weight[bin] * (coverage->ratio[bin] / coverage->curve.level[chrom] - 1);
      run.weight += coverage->weight[bin];
      assessable += grid->bin_size;
    }
    if (assessable < SHORTEST_MATERNAL)
      continue;
    run.mean /= run.weight;
    double sd = sqrt (search->errors->block_inflation / run.weight);
    gboolean hers =
        fabs (run.mean) > 0.4 || evidence_exceeds_fetus (search->expected, 2 * fabs (run.mean), sd);
    Segment segment = segment_of (grid, chrom, &run, sd, hers ? ORIGIN_MATERNAL : ORIGIN_UNCERTAIN);
    if (fabs (segment.z) > CERTAIN_Z)
      g_array_append_val (search->segments, segment);
  }
}

static void
mask_segment (Search *search, const Segment *segment)
{
  const Grid *grid = search->coverage->grid;
  int first = grid->first[segment->chrom];
  for (int bin = segment->start / grid->bin_size; bin <= (segment->end - 1) / grid->bin_size; bin++)
    search->coverage->masked[first + bin] = TRUE;
  search->masked = TRUE;
}

/* The repeats around a centromere or another gap vary between healthy mothers. */
static gboolean
is_among_repeats (const Search *search, const Segment *segment, double weight)
{
  int centromere = cytobands_centromere (search->grid.build, segment->chrom);
  return weight < LEAST_READABLE * (segment->end - segment->start) * search->weight_per_base ||
         (centromere >= 0 && segment->start > centromere - PERICENTRIC &&
          segment->end < centromere + PERICENTRIC);
}

/* `prior` is the chance that a fetal segment, if there is one, is this one. A clear stretch that is not worth
 * listing is still kept out of its chromosome's level. */
static void
judge (Search *search, int chrom, const Stretch *stretch, double prior, int shortest)
{
  double sd = error_of (search, chrom, stretch->weight), dosage = 2 * fabs (stretch->mean);
  Segment segment = segment_of (&search->grid, chrom, stretch, sd, ORIGIN_UNCERTAIN);
  gboolean listable =
      segment.end - segment.start >= shortest && !is_among_repeats (search, &segment, stretch->weight);
  if (listable && !evidence_exceeds_fetus (search->expected, dosage, 2 * sd) &&
      !evidence_is_mosaic (search->expected, dosage / LEAST_MOSAIC, 2 * sd / LEAST_MOSAIC)) {
    double unaffected = normal_density (fmin (fabs (segment.z), 12), 1) / (2 * sd);
    double bayes_factor = prior * evidence_density (search->expected, dosage, 2 * sd) / unaffected;
    search->bayes_factor += bayes_factor;
    segment.origin = bayes_factor > FETAL_BAYES_FACTOR ? ORIGIN_FETAL : ORIGIN_UNCERTAIN;
  }
  if (segment.origin != ORIGIN_FETAL && fabs (segment.z) < CERTAIN_Z)
    return;
  mask_segment (search, &segment);
  if (listable)
    g_array_append_val (search->segments, segment);
}

/* Each end of a stretch is uncertain by about 4 / Z² of its length. */
static double
stretch_prior (const Search *search, int chrom, const Stretch *stretch)
{
  double length = (double) (stretch->end - stretch->start) * search->grid.bin_size;
  double slack = 4 * length * pow (error_of (search, chrom, stretch->weight) / stretch->mean, 2);
  return slack * slack / (2 * GENOME_SIZE * length * log (LONGEST / SHORTEST));
}

static void
subtract (Windows *windows, const Stretch *stretch)
{
  for (int bin = stretch->start; bin < stretch->end; bin++)
    windows->shift[bin] -= stretch->mean;
}

/* Whether a stretch is only the noisiest part of a chromosome that has changed as a whole. */
static gboolean
is_whole (const Search *search, int chrom, const Stretch *whole, const Stretch *part)
{
  double rest = whole->weight - part->weight, block = search->errors->block_inflation;
  double gain = (part->mean * part->mean * part->weight - whole->mean * whole->mean * whole->weight) / block;
  if (gain < PART_COST || rest < LEAST_REST * whole->weight)
    return TRUE;
  double rest_mean = stretch_rest_mean (whole, part);
  return copysign (1, part->mean) * rest_mean / error_of (search, chrom, rest) > WHOLE_Z &&
         rest_mean / part->mean > 0.4;
}

/* X's level depends on the sex. Where X has two, the normal one is the longer, unless the other is
 * much nearer to `euploid`. */
static void
centre_x (Search *search, Stretch whole, double euploid)
{
  Windows *residuals = &search->residuals;
  whole.mean = segmentation_base_level (residuals->shift + whole.start, residuals->weight + whole.start,
                                        whole.end - whole.start,
                                        CANDIDATE_Z * sqrt (search->errors->block_inflation), euploid);
  subtract (residuals, &whole);
}

/* Works on a copy of the weights, from which each stretch is taken out once it has been judged. */
static void
scan (Search *search, int chrom, Windows *left)
{
  int first = search->grid.first[chrom], end = search->grid.first[chrom + 1];
  double least_z = CANDIDATE_Z * sqrt (search->errors->block_inflation);
  gboolean centred = chrom == CHROM_X;
  for (int found = 0; found < MOST_PER_CHROMOSOME; found++) {
    Stretch part, whole = stretch_of (left, first, end);
    if (!stretch_against_zero (left->shift + first, left->weight + first, end - first, least_z, 0, &part))
      return;
    part.start += first;
    part.end += first;
    if (!centred && is_whole (search, chrom, &whole, &part) &&
        fabs (whole.mean) > WHOLE_Z * error_of (search, chrom, whole.weight)) {
      subtract (left, &whole);
      centred = TRUE;
      continue;
    }
    judge (search, chrom, &part, stretch_prior (search, chrom, &part), SHORTEST);
    memset (left->weight + part.start, 0, (part.end - part.start) * sizeof (float));
  }
}

static gboolean
has_segment (const Search *search, const Region *region)
{
  for (guint i = 0; i < search->segments->len; i++) {
    const Segment *segment = &g_array_index (search->segments, Segment, i);
    if (segment->chrom == region->chrom && segment->start < region->end && segment->end > region->start &&
        segment->origin != ORIGIN_MATERNAL)
      return TRUE;
  }
  return FALSE;
}

static RegionResult
test_region (Search *search, const Region *region, double fetal_level)
{
  const Grid *grid = &search->grid;
  int first = grid->first[region->chrom], half = grid->bin_size / 2;
  int end = MIN (first + (region->end + half) / grid->bin_size, grid->first[region->chrom + 1]);
  Stretch stretch = stretch_of (&search->residuals, first + (region->start + half) / grid->bin_size, end);
  RegionResult result = { .name = g_strdup (region->name), .z = NAN };
  if (stretch.weight < LEAST_READABLE * search->weight_per_base * (region->end - region->start))
    return result;
  double sd = error_of (search, region->chrom, stretch.weight);
  result.z = stretch.mean / sd;
  result.assessable = fetal_level / sd > FOUND_IN_REGION_Z;
  if ((region->gain ? result.z : -result.z) > 3 && !has_segment (search, region))
    judge (search, region->chrom, &stretch, REGION_SHARE, 0);
  return result;
}

static int
compare_segments (gconstpointer a, gconstpointer b)
{
  const Segment *one = a, *other = b;
  return one->chrom != other->chrom ? one->chrom - other->chrom : one->start - other->start;
}

void
segments_give (Analysis *analysis, GArray *segments)
{
  g_array_sort (segments, compare_segments);
  g_free (analysis->segments);
  analysis->n_segments = segments->len;
  analysis->segments = (Segment *) g_array_free (segments, FALSE);
}

gboolean
segments_find (Coverage *coverage, const Factors *factors, const Levels *levels, const Errors *errors,
               const Expected *expected, double euploid_x, double assured_dosage, Analysis *analysis)
{
  Search search = { coverage,
                    levels,
                    errors,
                    expected,
                    profile_grid (coverage->grid),
                    residuals_of (coverage, factors, levels, TRUE),
                    .weight_per_base = levels->weight / GENOME_SIZE,
                    .segments = g_array_new (FALSE, FALSE, sizeof (Segment)) };
  const Grid *grid = &search.grid;
  g_autofree float *weights = g_memdup2 (search.residuals.weight, scored_bins (grid) * sizeof (float));
  for (int chrom = 0; chrom < N_SCORED; chrom++) {
    Stretch whole = stretch_of (&search.residuals, grid->first[chrom], grid->first[chrom + 1]);
    search.chrom_weight[chrom] = whole.weight;
    if (chrom == CHROM_X)
      centre_x (&search, whole, euploid_x);
    list_maternal (&search, chrom);
    scan (&search, chrom, &(Windows){ search.residuals.shift, weights });
  }

  double fetal_level = assured_dosage / 2;
  const Region *regions = regions_of (grid->build, &analysis->n_regions);
  analysis->regions = g_new (RegionResult, analysis->n_regions);
  for (int i = 0; i < analysis->n_regions; i++)
    analysis->regions[i] = test_region (&search, &regions[i], fetal_level);

  /* A segment too short to be seen leaves its share of the prior as it was. */
  double smallest = errors->block_inflation * pow (FOUND_Z / fetal_level, 2) / search.weight_per_base;
  analysis->smallest_segment = fmax (smallest, fmax (SHORTEST, 2 * grid->bin_size));
  double unseen = log (analysis->smallest_segment / SHORTEST) / log (LONGEST / SHORTEST);
  analysis->risk[CONDITION_SEGMENTS].log10_lr = log10 (CLAMP (unseen, 0.05, 1) + search.bayes_factor);

  segments_give (analysis, search.segments);
  windows_clear (&search.residuals);
  return search.masked;
}
