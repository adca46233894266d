#include "input/alignments.h"

#include <htslib/cram.h>
#include <htslib/sam.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/i18n.h"
#include "input/bam-scan.h"
#include "input/file.h"
#include "input/gc-file.h"

#define RECORDS_PER_REPORT (1 << 18)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (htsFile, hts_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (sam_hdr_t, sam_hdr_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (bam1_t, bam_destroy1)

/* One pass over a file. A pass that fails may show how to do the next. */
typedef struct {
  const char *path;
  CountOptions options;
  const Job *job;
  int fd;
  gboolean trust_order;
  gboolean pairs; /* seen: only they need the template length, for which htslib may want a CRAM's genome */
  gboolean again;
} Pass;

static htsFile *
open_whole (Pass *pass, GError **error)
{
  pass->fd = file_open (pass->path, error);
  if (pass->fd < 0)
    return NULL;
  hFILE *stream = hdopen (pass->fd, "r");
  g_autoptr (htsFile) file = hts_hopen (stream, "alignments", "r");
  if (!file) {
    hclose_abruptly (stream);
    fail_damaged_file (error, pass->path);
  } else if (hts_check_EOF (file) <= 0) {
    fail (error, CHORION_ERROR_INPUT,
          _ ("%s has no end-of-file block, so it is truncated or still being written. Copy it or make it "
             "again."),
          pass->path);
    return NULL;
  }
  return g_steal_pointer (&file);
}

static gboolean
match_contigs (const char *path, const sam_hdr_t *header, int *chroms, Build *build, GError **error)
{
  gint64 lengths[N_CHROMS] = { 0 };
  gboolean any = FALSE;
  for (int contig = 0; contig < sam_hdr_nref (header); contig++) {
    int chrom = chroms[contig] = chrom_parse (sam_hdr_tid2name (header, contig));
    if (chrom < 0)
      continue;
    if (lengths[chrom] != 0)
      return fail (error, CHORION_ERROR_INPUT,
                   _ ("%s names chromosome %s twice, as after merging files from two genomes. Align all "
                      "reads to one genome."),
                   path, chrom_name (chrom));
    lengths[chrom] = sam_hdr_tid2len (header, contig);
    any = TRUE;
  }
  if (!any)
    return fail (error, CHORION_ERROR_INPUT,
                 _ ("No contig in the header of %s is a human chromosome. Align the reads to GRCh37, GRCh38 "
                    "or T2T-CHM13."),
                 path);
  if (!build_recognise (lengths, 1, build))
    return fail (error, CHORION_ERROR_INPUT,
                 _ ("The chromosome lengths in %s fit none of GRCh37, GRCh38 and T2T-CHM13. Align the reads "
                    "to one of these builds."),
                 path);
  return TRUE;
}

static gboolean
claims_order (sam_hdr_t *header)
{
  const char *text = sam_hdr_str (header);
  return text && g_strstr_len (text, (gssize) strcspn (text, "\n"), "\tSO:coordinate");
}

static gboolean
is_local_genome (const char *location)
{
  const char *path = g_str_has_prefix (location, "file:") ? location + strlen ("file:") : location;
  return g_path_is_absolute (path) && file_is_fasta (path);
}

/* htslib opens whatever a header's UR tags name, URLs too. */
static gboolean
forget_absent_genomes (sam_hdr_t *header)
{
  kstring_t location = KS_INITIALIZE;
  int n = sam_hdr_count_lines (header, "SQ");
  gboolean ok = n >= 0;
  for (int i = 0; ok && i < n; i++)
    while (ok && sam_hdr_find_tag_pos (header, "SQ", i, "UR", &location) == 0 &&
           !is_local_genome (location.s))
      ok = sam_hdr_remove_tag_id (header, "SQ", "SN", sam_hdr_line_name (header, "SQ", i), "UR") > 0;
  ks_free (&location);
  return ok;
}

static gboolean
prepare_cram (const Pass *pass, htsFile *file, GError **error)
{
  int fields = SAM_FLAG | SAM_RNAME | SAM_POS | SAM_MAPQ | SAM_CIGAR;
  if (pass->pairs)
    fields |= SAM_RNEXT | SAM_PNEXT | SAM_TLEN;
  if (pass->options.read_gc)
    fields |= SAM_SEQ;
  hts_set_opt (file, CRAM_OPT_REQUIRED_FIELDS, fields);
  hts_set_opt (file, CRAM_OPT_DECODE_MD, 0);
  if (pass->options.fasta && file_is_fasta (pass->options.fasta)) {
    g_autofree char *fasta = g_canonicalize_filename (pass->options.fasta, NULL);
    hts_set_fai_filename (file, fasta);
  }
  return forget_absent_genomes (cram_fd_get_header (file->fp.cram)) || fail_damaged_file (error, pass->path);
}

static gboolean
add_record (Counter *counter, const bam1_t *record)
{
  const bam1_core_t *core = &record->core;
  return counter_add (counter, &(Read){ .contig = core->tid,
                                        .position = (int) MIN (core->pos, G_MAXINT),
                                        .mate_contig = core->mtid,
                                        .mate_position = (int) MIN (core->mpos, G_MAXINT),
                                        .template_length = (int) core->isize,
                                        .flag = core->flag,
                                        .mapq = core->qual,
                                        .n_cigar = (int) core->n_cigar,
                                        .n_bases = core->l_qseq,
                                        .cigar = (const guint8 *) bam_get_cigar (record),
                                        .bases = bam_get_seq (record) });
}

static gboolean
scan_with_htslib (Pass *pass, htsFile *file, sam_hdr_t *header, Counter *counter, GError **error)
{
  struct stat file_status;
  if (fstat (pass->fd, &file_status) != 0)
    return fail_damaged_file (error, pass->path);
  /* With threads htslib loses count of a SAM file's lines. */
  if (job_threads (pass->job) > 1 && file->format.format != sam)
    hts_set_threads (file, job_threads (pass->job));
  g_autoptr (bam1_t) record = bam_init1 ();
  gint64 n = 0;
  int status;
  while ((status = sam_read1 (file, header, record)) >= 0 && add_record (counter, record)) {
    if (record->core.flag & BAM_FPAIRED && !pass->pairs && file->format.format == cram) {
      pass->pairs = pass->again = TRUE;
      return FALSE;
    }
    if (++n % RECORDS_PER_REPORT != 0)
      continue;
    job_report (pass->job, _ ("Counting reads"),
                (double) lseek (pass->fd, 0, SEEK_CUR) / (double) file_status.st_size);
    if (!job_continue (pass->job, error))
      return FALSE;
  }
  if (status == -1)
    return TRUE;
  if (file->format.format == sam)
    return fail (error, CHORION_ERROR_INPUT,
                 _ ("%s, line %.0f: the record is truncated or corrupt. Copy the file or make it again."),
                 pass->path, (double) file->lineno);
  if (file->format.format == cram && pass->pairs)
    return fail (error, CHORION_ERROR_INPUT,
                 _ ("%s cannot be decoded: it needs its genome, or it is corrupt. Give the FASTA file that "
                    "it was written against as the genome."),
                 pass->path);
  return fail_damaged_file (error, pass->path);
}

static Counts *
count_once (Pass *pass, GError **error)
{
  g_autoptr (sam_hdr_t) header = NULL;
  g_autoptr (htsFile) file = open_whole (pass, error);
  if (!file)
    return NULL;
  header = sam_hdr_read (file);
  if (!header) {
    fail_damaged_file (error, pass->path);
    return NULL;
  }
  gboolean is_cram = file->format.format == cram;
  g_autofree int *chroms = g_new (int, sam_hdr_nref (header));
  Build build;
  if (!match_contigs (pass->path, header, chroms, &build, error) ||
      (is_cram && !prepare_cram (pass, file, error)))
    return NULL;
  g_autoptr (Counter) counter = counter_new (build, chroms, sam_hdr_nref (header),
                                             pass->trust_order && claims_order (header), &pass->options);
  if (file->format.format == bam && file->format.compression == bgzf
          ? bam_scan (pass->path, bgzf_tell (file->fp.bgzf), counter, pass->job, error)
          : scan_with_htslib (pass, file, header, counter, error))
    return counter_finish (counter);

  if (counter_found_disorder (counter)) {
    pass->trust_order = FALSE;
    pass->again = TRUE;
  } else if (is_cram && pass->options.read_gc &&
             !pass->again) { /* its bases may need a genome that is not here */
    pass->options.read_gc = FALSE;
    pass->again = TRUE;
  }
  return NULL;
}

Counts *
alignments_count (const char *path, const CountOptions *options, const Job *job, GError **error)
{
  Pass pass = { .path = path, .options = *options, .job = job, .trust_order = TRUE };
  Counts *counts = NULL;
  do {
    g_clear_error (error);
    pass.again = FALSE;
    counts = job_continue (job, error) ? count_once (&pass, error) : NULL;
  } while (pass.again);
  return counts;
}
