#include "fuzz/targets.h"

#include <htslib/sam.h>
#include <libdeflate.h>

#include "input/count-file.h"
#include "input/file.h"
#include "input/sheet.h"
#include "report/document.h"
#include "report/signature.h"
#include "screen/analyse.h"
#include "screen/explain.h"
#include "simulate/simulate.h"
#include "unit/input/fixtures.h"

#define COARSE MAX_BIN_SIZE

static GBytes *
text_bytes (const char *text)
{
  return g_bytes_new (text, strlen (text));
}

/* With a NUL after it. */
static char *
bytes_text (GBytes *bytes)
{
  return g_bytes_get_size (bytes) ? g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes))
                                  : g_strdup ("");
}

/* What is accepted must also read back from Chorion's own form of it. */
static gboolean
run_sheet (GBytes *input, const char *scratch)
{
  fixture_write (scratch, input);
  g_autoptr (Sheet) sheet = sheet_read (scratch, NULL);
  if (!sheet)
    return FALSE;
  g_autofree char *text = sheet_format (sheet);
  g_autoptr (GBytes) own = text_bytes (text);
  g_autoptr (GError) error = NULL;
  fixture_write (scratch, own);
  g_autoptr (Sheet) again = sheet_read (scratch, &error);
  g_assert_no_error (error);
  g_assert_cmpint (again->n_rows, ==, sheet->n_rows);
  return TRUE;
}

static GBytes *
seed_sheet (const char *scratch)
{
  return text_bytes ("[Header]\nRunName,R\n[Data]\n"
                     "sample_id,file,role,sample_type,dob,collected,ga,weight,prior_21,outcome,screen_type,"
                     "history,patient_name\n"
                     "A,a.bam,training,Twin,25 Mar 1990,2024-05-02,12w3d,61.5 kg,1:250,T21+SCA,13 "
                     "21,transplant,\"O'Brien, Zoë\"\r\n"
                     "B,b.bam,,Control,13/05/1985,2.5.2024,12+3,150 lb,0.4%,euploid,genomewide,none,=1+1\n");
}

/* A zip's checksums would stop nearly every change, so the input is the XML: four parts between form feeds.
 */
static gboolean
run_xlsx (GBytes *input, const char *scratch)
{
  g_autofree char *text = bytes_text (input);
  g_auto (GStrv) parts = g_strsplit (text, "\f", 6);
  if (g_strv_length (parts) < 4)
    return FALSE;
  g_autoptr (GBytes) xlsx = fixture_xlsx (parts[0], parts[1], parts[2], (const char *const *) parts + 3);
  return run_sheet (xlsx, scratch);
}

static GBytes *
seed_xlsx (const char *scratch)
{
  return text_bytes (
      "<workbookPr date1904='0'/>\f"
      "<numFmt numFmtId='164' formatCode='[$-409]\"on\"\\ d/m/yy'/><cellXfs><xf/><xf numFmtId='164'/><xf "
      "numFmtId='20'/></cellXfs>\f"
      "<si><t>sample_id</t></si><si><r><t>file</t></r><rPh><t>x</t></rPh></si><si><t>collected</t></si>\f"
      "<row r='1'><c r='A1' t='s'><v>0</v></c><c t='s'><v>1</v></c><c t='s'><v>2</v></c><c "
      "t='str'><v>prior_21</v></c></row>"
      "<row><c><v>1.5E2</v></c><c t='inlineStr'><is><t>a</t></is></c><c s='1'><v>45414</v></c><c "
      "s='2'><v>0.0763</v></c></row>");
}

static GBytes *
seed_zip (const char *scratch)
{
  g_autoptr (GBytes) parts = seed_xlsx (scratch);
  g_autofree char *text = bytes_text (parts);
  g_auto (GStrv) xml = g_strsplit (text, "\f", -1);
  return fixture_xlsx (xml[0], xml[1], xml[2], (const char *const *) xml + 3);
}

/* What is counted must survive being stored. */
static gboolean
count_file (const char *path)
{
  CountOptions options = count_options_default ();
  options.bin_size = COARSE;
  g_autoptr (Counts) counts = counts_read (path, &options, &(Job){ .threads = 1 }, NULL);
  if (!counts)
    return FALSE;
  g_autoptr (GBytes) packed = counts_pack (counts);
  g_autoptr (Counts) unpacked = counts_unpack (packed, NULL);
  assert_counts_equal (counts, unpacked);
  return TRUE;
}

static gboolean
run_table (GBytes *input, const char *scratch)
{
  fixture_write (scratch, input);
  return count_file (scratch);
}

static Counts *
small_counts (void)
{
  Counts *counts = fixture_counts (BUILD_GRCH37, COARSE, 6);
  g_clear_pointer (&counts->sizes, g_free);
  return counts;
}

static GBytes *
seed_table (const char *scratch)
{
  g_autoptr (Counts) counts = small_counts ();
  return counts_format_table (counts);
}

/* The header is htslib's to parse, so it is fixed. The input is the records, cut into blocks. */
static const char bam_header[] = "BAM\1\x11\0\0\0@HD\tSO:coordinate"
                                 "\3\0\0\0"
                                 "\3\0\0\0"
                                 "21\0"
                                 "\x67\x67\xde\x02"
                                 "\3\0\0\0"
                                 "22\0"
                                 "\x76\xd8\x0e\x03"
                                 "\3\0\0\0"
                                 "MT\0"
                                 "\xb9\x40\0\0";

static void
write_bam (GBytes *records, const char *scratch)
{
  g_autoptr (GByteArray) data = g_byte_array_new ();
  g_byte_array_append (data, (const guint8 *) bam_header, sizeof bam_header - 1);
  g_byte_array_append (data, g_bytes_get_data (records, NULL), g_bytes_get_size (records));
  fixture_write_bgzf (scratch, data->data, data->len, 150 + data->len % 997);
}

static gboolean
run_bam (GBytes *input, const char *scratch)
{
  write_bam (input, scratch);
  return count_file (scratch);
}

static GBytes *
seed_bam (const char *scratch)
{
  GByteArray *records = g_byte_array_new ();
  static const int flags[] = { 0, 16, 16, 99, 147, 83, 1024 };
  for (int i = 0; i < (int) G_N_ELEMENTS (flags); i++) {
    /* Size, contig, position, name length and quality, CIGAR length and flag, bases, the mate, name, CIGAR,
     * bases. */
    const gint32 record[] = { 52,       i / 3, 48129800, 4 | 60 << 8,          1 | flags[i] << 16, 8,  i / 3,
                              48129880, 88,    'r',      8 << BAM_CIGAR_SHIFT, 0x12481248,         -1, -1 };
    g_byte_array_append (records, (const guint8 *) record, sizeof record);
  }
  return g_byte_array_free_to_bytes (records);
}

/* The blocks themselves, between a sound header and end-of-file block. */
#define END_BLOCK 28

static gboolean
run_bgzf (GBytes *input, const char *scratch)
{
  g_autoptr (GBytes) nothing = g_bytes_new (NULL, 0);
  write_bam (nothing, scratch);
  g_autofree char *frame = NULL;
  gsize size;
  g_assert_true (g_file_get_contents (scratch, &frame, &size, NULL));
  GString *file = g_string_new_len (frame, (gssize) size);
  g_string_insert_len (file, (gssize) size - END_BLOCK, g_bytes_get_data (input, NULL),
                       (gssize) g_bytes_get_size (input));
  g_autoptr (GBytes) bytes = g_string_free_to_bytes (file);
  return run_table (bytes, scratch);
}

static GBytes *
seed_bgzf (const char *scratch)
{
  g_autoptr (GBytes) records = seed_bam (scratch);
  fixture_write_bgzf (scratch, g_bytes_get_data (records, NULL), g_bytes_get_size (records), 100);
  char *blocks;
  gsize size;
  g_assert_true (g_file_get_contents (scratch, &blocks, &size, NULL));
  return g_bytes_new_take (blocks, size);
}

/* The checksum is put right, so that changes reach the decoder. */
static gboolean
run_counts (GBytes *input, const char *scratch)
{
  GByteArray *data = g_bytes_unref_to_array (g_bytes_ref (input));
  guint32 crc = libdeflate_crc32 (0, data->data, data->len);
  g_byte_array_append (data, (guint8 *) &crc, sizeof crc);
  g_autoptr (GBytes) exact = g_bytes_new (data->data, data->len);
  g_byte_array_unref (data);
  g_autoptr (Counts) counts = counts_unpack (exact, NULL);
  return counts != NULL;
}

static GBytes *
seed_counts (const char *scratch)
{
  g_autoptr (Counts) counts = small_counts ();
  g_autoptr (GBytes) packed = counts_pack (counts);
  return g_bytes_new_from_bytes (packed, 0, g_bytes_get_size (packed) - sizeof (guint32));
}

#define N_CONTROLS 16

static Counts *
simulated (int index, gpointer data, GError **error)
{
  g_autoptr (SimLab) lab = sim_lab_new (&(SimLabOptions){
      .grid = grid_make (BUILD_GRCH37, 5000000), .seed = 1, .stranded = TRUE, .read_gc = TRUE });
  SimSample sample = sim_typical (index, 8e6);
  if (index == N_CONTROLS)
    sample.fetus = "XY,+21";
  return sim_sample (lab, &sample);
}

static Analysis *
analyse_trisomy (const Reference *reference, Profile **profile)
{
  g_autoptr (Counts) counts = simulated (N_CONTROLS, NULL, NULL);
  g_auto (Clinical) clinical;
  clinical_init (&clinical);
  return analyse (reference, counts, &clinical, NULL, profile);
}

static Reference *
small_reference (void)
{
  g_auto (Clinical) clinical;
  clinical_init (&clinical);
  CohortSample samples[N_CONTROLS];
  char ids[N_CONTROLS][2] = { 0 };
  for (int i = 0; i < N_CONTROLS; i++) {
    ids[i][0] = (char) ('A' + i);
    samples[i] = (CohortSample){ ids[i], ROLE_CONTROL, i, &clinical };
  }
  Settings settings = settings_default ();
  g_autoptr (GError) error = NULL;
  Reference *reference =
      reference_build (&(Cohort){ samples, N_CONTROLS, simulated }, NULL, &settings, NULL, &error);
  g_assert_no_error (error);
  return reference;
}

/* A reference that loads must be safe to use. */
static gboolean
run_reference (GBytes *input, const char *scratch)
{
  g_autoptr (Reference) reference = reference_unpack (input, NULL);
  g_autoptr (Analysis) analysis = reference ? analyse_trisomy (reference, NULL) : NULL;
  return analysis != NULL;
}

static GBytes *
seed_reference (const char *scratch)
{
  g_autoptr (Reference) reference = small_reference ();
  return reference_pack (reference);
}

static gboolean
run_analysis (GBytes *input, const char *scratch)
{
  g_autoptr (Analysis) analysis = analysis_unpack (input, NULL);
  for (int condition = 0; analysis && condition < N_CONDITIONS; condition++) {
    g_free (explain_condition (analysis, condition));
    g_free (explain_remedy (analysis, condition));
  }
  return analysis != NULL;
}

static GBytes *
seed_analysis (const char *scratch)
{
  g_autoptr (Reference) reference = small_reference ();
  g_autoptr (Analysis) analysis = analyse_trisomy (reference, NULL);
  return analysis_pack (analysis);
}

static gboolean
run_profile (GBytes *input, const char *scratch)
{
  g_autoptr (Profile) profile = profile_unpack (input, NULL);
  return profile != NULL;
}

static GBytes *
seed_profile (const char *scratch)
{
  g_autoptr (Counts) counts = small_counts ();
  return profile_pack (&(Profile){ counts->grid, counts->gc });
}

static gboolean
run_pdf (GBytes *input, const char *scratch)
{
  g_autoptr (GPtrArray) signatures = pdf_verify (input, NULL);
  return signatures != NULL;
}

static GBytes *
seed_pdf (const char *scratch)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autoptr (Document) document =
      document_new (&(PageSetup){ 0 }, &(DocumentInfo){ "Title", "S1", .created = now });
  g_autoptr (GBytes) pdf = document_render (document, NULL);
  g_autoptr (SigningKey) key = signing_key_generate ("Signer", NULL, NULL);
  return pdf_sign (pdf, key, "Signer", MEANING_APPROVAL, now, NULL);
}

const FuzzTarget fuzz_targets[] = {
  { "sheet", run_sheet, seed_sheet },
  { "xlsx", run_xlsx, seed_xlsx },
  { "zip", run_sheet, seed_zip },
  { "table", run_table, seed_table },
  { "bam", run_bam, seed_bam },
  { "bgzf", run_bgzf, seed_bgzf },
  { "counts", run_counts, seed_counts },
  { "reference", run_reference, seed_reference },
  { "analysis", run_analysis, seed_analysis },
  { "profile", run_profile, seed_profile },
  { "pdf", run_pdf, seed_pdf },
  { NULL },
};
