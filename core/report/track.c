/* bedGraph and BED count from 0 and leave the end out; SEG counts from 1 and keeps it in. */
#include "report/export.h"

#include "report/csv.h"
#include "report/decimal.h"
#include "screen/names.h"

#include <math.h>

typedef struct {
  GString *out;
  const char *name;
  const Analysis *analysis;
  const Profile *profile;
} Track;

const char *
track_extension (TrackFormat format)
{
  static const char *const extensions[N_TRACK_FORMATS] = { "bedgraph", "bed", "seg" };
  return extensions[format];
}

static void
end_with_ratio (GString *out, double log2_ratio)
{
  decimal_append (out, round (log2_ratio * 1e5) / 1e5);
  g_string_append_c (out, '\n');
}

static void
write_bins (const Track *track, int chrom)
{
  const Grid *grid = &track->profile->grid;
  for (int bin = grid->first[chrom]; bin < grid->first[chrom + 1]; bin++) {
    if (!isfinite (track->profile->log2_ratio[bin]))
      continue;
    int start = (bin - grid->first[chrom]) * grid->bin_size;
    g_string_append_printf (track->out, "chr%s\t%d\t%d\t", chrom_name (chrom), start,
                            MIN (start + grid->bin_size, chrom_length (grid->build, chrom)));
    end_with_ratio (track->out, track->profile->log2_ratio[bin]);
  }
}

static void
write_findings (const Track *track, int chrom)
{
  for (int i = 0; i < track->analysis->n_segments; i++) {
    const Segment *segment = &track->analysis->segments[i];
    if (segment->chrom == chrom)
      g_string_append_printf (track->out, "chr%s\t%d\t%d\t%s_%s\n", chrom_name (chrom), segment->start,
                              segment->end, origin_key (segment->origin),
                              segment->log2_ratio > 0 ? "gain" : "loss");
  }
}

/* A SEG line at `log2_ratio` or, for NAN, at the mean of its bins. */
static void
write_stretch (const Track *track, int chrom, int start, int end, double log2_ratio)
{
  const Grid *grid = &track->profile->grid;
  const float *ratios = track->profile->log2_ratio + grid->first[chrom];
  int n_bins = grid->first[chrom + 1] - grid->first[chrom], n = 0;
  double sum = 0;
  for (int bin = start / grid->bin_size; bin < n_bins && bin * grid->bin_size < end; bin++) {
    if (isfinite (ratios[bin])) {
      sum += ratios[bin];
      n++;
    }
  }
  if (n == 0 || start >= end)
    return;
  g_string_append_printf (track->out, "%s\tchr%s\t%d\t%d\t%d\t", track->name, chrom_name (chrom), start + 1,
                          end, n);
  end_with_ratio (track->out, isfinite (log2_ratio) ? log2_ratio : sum / n);
}

static const Segment *
next_segment (const Analysis *analysis, int chrom, int after)
{
  const Segment *next = NULL;
  for (int i = 0; i < analysis->n_segments; i++) {
    const Segment *segment = &analysis->segments[i];
    if (segment->chrom == chrom && segment->end > after && (!next || segment->start < next->start))
      next = segment;
  }
  return next;
}

static void
write_stretches (const Track *track, int chrom)
{
  int done = 0;
  for (const Segment *segment; (segment = next_segment (track->analysis, chrom, done)); done = segment->end) {
    write_stretch (track, chrom, done, segment->start, NAN);
    write_stretch (track, chrom, MAX (done, segment->start), segment->end, segment->log2_ratio);
  }
  write_stretch (track, chrom, done, chrom_length (track->profile->grid.build, chrom), NAN);
}

GBytes *
track_render (TrackFormat format, const char *sample_id, const Analysis *analysis, const Profile *profile,
              gboolean sex_locked)
{
  static const struct {
    const char *header;
    void (*write) (const Track *track, int chrom);
  } formats[N_TRACK_FORMATS] = {
    { "track type=bedGraph name=\"%s log2 ratio\" graphType=points viewLimits=-0.3:0.3\n", write_bins },
    { "track name=\"%s gains and losses\"\n", write_findings },
    { "ID\tchrom\tloc.start\tloc.end\tnum.mark\tseg.mean\n", write_stretches },
  };
  g_autoptr (GString) name = g_string_new (NULL);
  tsv_text (name, sample_id);
  Track track = { g_string_new (NULL), name->str, analysis, profile };
  g_string_printf (track.out, formats[format].header, track.name);
  for (int chrom = 0; chrom < (sex_locked ? N_AUTOSOMES : N_CHROMS); chrom++)
    formats[format].write (&track, chrom);
  return g_string_free_to_bytes (track.out);
}
