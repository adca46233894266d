#include "cohort.h"

#include <htslib/sam.h>

#include "input/clinical.h"
#include "input/count-file.h"
#include "stats/rng.h"

#define MAX_READ_LENGTH 150
#define SHORTEST_READ 8

typedef struct {
  samFile *file;
  sam_hdr_t *header;
  bam1_t *record;
  int read_length;
  Rng rng;
} BamWriter;

static void
write_read (BamWriter *writer, int chrom, int position, gboolean forward, double gc)
{
  char bases[MAX_READ_LENGTH], qualities[MAX_READ_LENGTH];
  guint64 bits = 0;
  for (int i = 0; i < writer->read_length; i++, bits >>= 16) {
    if (i % 4 == 0)
      bits = rng_bits (&writer->rng);
    bases[i] = "ATGC"[2 * ((double) (bits & 1023) < gc * 1024) + (bits >> 10 & 1)];
    qualities[i] = (char) ((bits >> 11 & 31) < 24 ? 37 : 2 + 3 * (bits >> 11 & 7));
  }
  char name[8];
  bits = rng_bits (&writer->rng);
  for (guint i = 0; i < sizeof name; i++, bits >>= 4)
    name[i] = "0123456789abcdef"[bits & 15];
  guint32 cigar = bam_cigar_gen (writer->read_length, BAM_CMATCH);
  if (bam_set1 (writer->record, sizeof name, name, forward ? 0 : BAM_FREVERSE, chrom, position, 60, 1, &cigar,
                -1, -1, 0, writer->read_length, bases, qualities, 0) < 0 ||
      sam_write1 (writer->file, writer->header, writer->record) < 0)
    g_error ("A BAM file could not be written");
}

/* Each read starts at its own base, so that none is a duplicate. */
static void
write_bin (BamWriter *writer, const Counts *counts, int chrom, int bin, double gc)
{
  const Grid *grid = &counts->grid;
  int start = (bin - grid->first[chrom]) * grid->bin_size;
  int width = MIN (grid->bin_size, chrom_length (grid->build, chrom) - writer->read_length - start);
  int total = (int) counts->total[bin], forward = (int) counts->forward[bin];
  g_assert (total == 0 || total <= width);
  for (int i = 0; i < total; i++) {
    gboolean is_forward = rng_below (&writer->rng, total - i) < forward;
    forward -= is_forward;
    int position = start + (int) ((gint64) i * width / total) + rng_below (&writer->rng, width / total);
    write_read (writer, chrom, position, is_forward, gc);
  }
}

void
write_bam (const char *path, const Counts *counts, const GcTrack *gc, int read_length)
{
  g_assert (read_length <= MAX_READ_LENGTH);
  const Grid *grid = &counts->grid;
  /* The shortest reads are for tests, which have no time to compress them well. */
  BamWriter writer = { sam_open (path, read_length > SHORTEST_READ ? "wb" : "wb1"), sam_hdr_init (),
                       bam_init1 (), read_length, rng_new ((guint64) counts_autosomal_reads (counts), 0) };
  g_assert_nonnull (writer.file);
  sam_hdr_add_line (writer.header, "HD", "VN", "1.6", "SO", "coordinate", NULL);
  for (int chrom = 0; chrom < N_CHROMS; chrom++) {
    g_autofree char *length = g_strdup_printf ("%d", chrom_length (grid->build, chrom));
    sam_hdr_add_line (writer.header, "SQ", "SN", chrom_name (chrom), "LN", length, NULL);
  }
  g_assert_cmpint (sam_hdr_write (writer.file, writer.header), ==, 0);
  for (int chrom = 0; chrom < N_CHROMS; chrom++)
    for (int bin = grid->first[chrom]; bin < grid->first[chrom + 1]; bin++)
      write_bin (&writer, counts, chrom, bin, gc->gc[bin]);
  g_assert_cmpint (sam_close (writer.file), ==, 0);
  sam_hdr_destroy (writer.header);
  bam_destroy1 (writer.record);
}

typedef struct {
  const char *folder;
  const CohortFiles *cohort;
  const SimLab *lab;
  char **lines;
} CohortWriter;

static gboolean
write_sample (int index, gpointer data, GError **error)
{
  const CohortWriter *writer = data;
  const CohortFiles *cohort = writer->cohort;
  int past = index - cohort->n_controls, recent = past - cohort->n_training;
  SampleRole role = recent >= 0 ? ROLE_CASE : past >= 0 ? ROLE_TRAINING : ROLE_CONTROL;
  int number = 1 + (recent >= 0 ? recent : past >= 0 ? past : index);

  SimSample sample = sim_typical (index, cohort->reads);
  sample.reads = cohort->reads;
  if (role == ROLE_CASE)
    sample = (SimSample){ index,         SIM_PREGNANCY, sample.run,
                          cohort->reads, 0.2,           number % 10 == 1 ? "XY,+21" : "XY" };
  g_autoptr (Counts) counts = sim_sample (writer->lab, &sample);

  g_autofree char *id = g_strdup_printf ("%s%d", sample_role_key (role), number);
  g_autofree char *name = g_strconcat (id, cohort->bam ? ".bam" : ".tsv.gz", NULL);
  g_autofree char *path = g_build_filename (writer->folder, name, NULL);
  writer->lines[index] = g_strdup_printf ("%s,%s,%s,run1,%d,12+3,1,P%d,Made-up Patient %d\n", id, name,
                                          sample_role_key (role), 25 + index % 15, index, index);
  if (!cohort->bam)
    return counts_write (counts, path, error);
  write_bam (path, counts, sim_lab_gc (writer->lab), SHORTEST_READ);
  return TRUE;
}

void
write_cohort (const char *folder, const CohortFiles *cohort)
{
  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_autoptr (SimLab) lab = sim_lab_new (&(SimLabOptions){
      .grid = grid_make (BUILD_GRCH37, cohort->bin_size), .seed = 1, .stranded = TRUE, .read_gc = TRUE });
  int n = cohort->n_controls + cohort->n_training + cohort->n_cases;
  g_auto (GStrv) lines = g_new0 (char *, n + 2);
  lines[0] =
      g_strdup ("sample_id,file,role,run,maternal_age,gestational_age,fetuses,patient_id,patient_name\n");
  g_autoptr (GError) error = NULL;
  job_for_each (NULL, NULL, n, write_sample, &(CohortWriter){ folder, cohort, lab, lines + 1 }, &error);
  g_assert_no_error (error);
  g_autofree char *sheet = g_strjoinv ("", lines), *path = g_build_filename (folder, "samples.csv", NULL);
  g_assert_true (g_file_set_contents (path, sheet, -1, NULL));
}
