#include "screen/combined/tumour.h"

#include <math.h>

#include "screen/combined/residuals.h"
#include "screen/combined/segments.h"

#define TUMOUR_CHROMOSOMES 3
#define MOST_BLOCK_MISFIT 1.6

/* What counts as a change: this Z, and for a whole chromosome this dosage too. */
#define CHANGED_Z 6.0
#define CHANGED_DOSAGE 0.02

gboolean
tumour_is_suggested (const Analysis *analysis, const Levels *levels, const Noise *noise, double block_misfit)
{
  gboolean changed[N_CHROMS] = { FALSE };
  for (int i = 0; i < analysis->n_segments; i++)
    changed[analysis->segments[i].chrom] |=
        analysis->segments[i].end - analysis->segments[i].start >= LARGE_SEGMENT;
  int count = 0;
  for (int chrom = 0; chrom < N_AUTOSOMES; chrom++) {
    double sd = 2 * sqrt (levels->variance[chrom] + noise->beyond[chrom]);
    count += changed[chrom] || fabs (analysis->dosage[chrom].dosage) > fmax (CHANGED_Z * sd, CHANGED_DOSAGE);
  }
  return count >= TUMOUR_CHROMOSOMES && block_misfit < MOST_BLOCK_MISFIT;
}

void
tumour_list_segments (Analysis *analysis, const Coverage *coverage, const Factors *factors,
                      const Levels *levels, double block_inflation)
{
  GArray *segments = g_array_new (FALSE, FALSE, sizeof (Segment));
  for (int i = 0; i < analysis->n_segments; i++)
    if (analysis->segments[i].origin == ORIGIN_MATERNAL &&
        analysis->segments[i].end - analysis->segments[i].start < LARGE_SEGMENT)
      g_array_append_val (segments, analysis->segments[i]);

  Grid grid = profile_grid (coverage->grid);
  g_auto (Windows) residuals = residuals_of (coverage, factors, levels, FALSE);
  for (int chrom = 0; chrom < N_AUTOSOMES; chrom++) {
    int first = grid.first[chrom];
    g_autoptr (GArray) pieces =
        segmentation_find (residuals.shift + first, residuals.weight + first, grid.first[chrom + 1] - first,
                           CHANGED_Z * sqrt (block_inflation));
    for (guint i = 0; pieces->len > 1 && i < pieces->len; i++) {
      Stretch piece = g_array_index (pieces, Stretch, i);
      piece.start += first;
      piece.end += first;
      Segment segment =
          segment_of (&grid, chrom, &piece, sqrt (block_inflation / piece.weight), ORIGIN_UNCERTAIN);
      if (segment.end - segment.start >= LARGE_SEGMENT && fabs (segment.z) > CHANGED_Z &&
          2 * fabs (piece.mean) > CHANGED_DOSAGE)
        g_array_append_val (segments, segment);
    }
  }
  segments_give (analysis, segments);
}
