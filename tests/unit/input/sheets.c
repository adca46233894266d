/* Sample sheets, folders, and clinical details as text. */
#include <glib/gstdio.h>
#include <math.h>
#include <utime.h>

#include "input/count-file.h"
#include "input/sheet.h"
#include "support/support.h"
#include "unit/input/fixtures.h"

static void
test_clinical_text (void)
{
  /* A field, what is typed, and what that means; NULL if it is refused. */
  static const char *const examples[][3] = {
    { "gestational_age", "12+3", "12+3" },
    { "gestational_age", "12w3d", "12+3" },
    { "gestational_age", "12 weeks, 3 days", "12+3" },
    { "gestational_age", "12 3/7", "12+3" },
    { "gestational_age", "87d", "12+3" },
    { "gestational_age", "12,4", "12.4" },
    { "gestational_age", "12", "12+0" },
    { "gestational_age", "12+7" },
    { "gestational_age", "87" },
    { "gestational_age", "123d4" },
    { "maternal_age", "34 years", "34" },
    { "maternal_age", "３４", "34" },
    { "maternal_age", "340" },
    { "maternal_age", "-34" },
    { "maternal_age", "n/a", "" },
    { "weight_kg", "61,5 kg", "61.5" },
    { "weight_kg", "150 lb", "68" },
    { "weight_kg", "6.15" },
    { "weight_kg", "61500" },
    { "fetuses", "Twins", "2" },
    { "fetuses", "1.0", "1" },
    { "fetuses", "1.5" },
    { "fetuses", "0" },
    { "prior_21", "1:250", "1:250" },
    { "prior_21", "1 in 1,500", "1:1500" },
    { "prior_18", "1/10.000", "1:10000" },
    { "prior_13", "0,5 %", "1:200" },
    { "prior_21", "0.004", "1:250" },
    { "prior_21", "0.003", "0.003" },
    { "prior_21", "250" },
    { "prior_21", "1:0" },
    { "prior_21", "0.215277778" },
    { "collected", "2024-05-02", "2024-05-02" },
    { "collected", "2024/5/2 14:30", "2024-05-02" },
    { "collected", "2.5.2024", "2024-05-02" },
    { "collected", "13/05/2024", "2024-05-13" },
    { "collected", "5/13/2024", "2024-05-13" },
    { "collected", "2-May-2024", "2024-05-02" },
    { "collected", "May 2, 2024", "2024-05-02" },
    { "collected", "05/05/2024", "2024-05-05" },
    { "collected", "02/05/2024" },
    { "collected", "13/05/24" },
    { "collected", "2023-02-29" },
    { "collected", "45414" },
    { "sex_chromosomes", "SCA", "sca" },
    { "sex_chromosomes", "TRUE", "yes" },
    { "sex_chromosomes", "", "no" },
    { "sex_chromosomes", "XY" },
    { "screen_type", "Genome-wide", "genomewide" },
    { "screen_type", "T21; T18", "18, 21" },
    { "screen_type", "21,18,13", "basic" },
    { "screen_type", "21, 16" },
    { "history", "Malignancy; vanished twin", "vanished_twin, malignancy" },
    { "history", "none", "" },
    { "history", "no transplant" },
    { "history", "移植" },
    { "reuse", "No", "no" },
    { "reuse", "", "yes" },
    { "reuse", "maybe" },
    { "patient_name", " Zoe\xcc\x88\xc2\xa0 O'Brien\n", "Zoë O'Brien" },
    { "patient_name", "Na", "Na" },
    { "patient_id", "N/A", "" },
    { "patient_name", "=1+1 <b> ../x", "=1+1 <b> ../x" },
    { "patient_name", "مريم 陈", "مريم 陈" },
    { "patient_id", "00123", "00123" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (examples); i++) {
    g_auto (Clinical) clinical, again;
    g_autoptr (GError) error = NULL;
    clinical_init (&clinical);
    clinical_init (&again);
    ClinicalField field;
    g_assert_true (clinical_field_parse (examples[i][0], &field, NULL));
    if (clinical_set (&clinical, field, examples[i][1], &error)) {
      g_autofree char *text = clinical_text (&clinical, field);
      g_assert_cmpstr (text, ==, examples[i][2]);
      g_assert_true (clinical_set (&again, field, text, NULL));
    } else {
      g_assert_cmpstr (examples[i][2], ==, NULL);
      assert_error_says (error, examples[i][1]);
    }
    g_assert_true (clinical_equal (&clinical, &again));
  }
}

static void
test_outcomes (void)
{
  static const char *const examples[][2] = {
    { "", "" },
    { "Normal", "euploid" },
    { "46,XY", "euploid" },
    { "trisomy 21", "T21" },
    { "47,XX,+18", "T18" },
    { "45,X", "SCA" },
    { "T21 + XXY", "T21+SCA" },
    { "t7+cnv", "T7+CNV" },
    { "T23" },
    { "not T21" },
    { "1" },
    { "0" },
    { "XX" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (examples); i++) {
    Outcome outcome;
    g_autofree char *key = outcome_parse (examples[i][0], &outcome, NULL) ? outcome_key (outcome) : NULL;
    g_assert_cmpstr (key, ==, examples[i][1]);
  }
}

static Sheet *
read_ok (const char *path)
{
  g_autoptr (GError) error = NULL;
  Sheet *sheet = sheet_read (path, &error);
  g_assert_no_error (error);
  return sheet;
}

static void
assert_refused (const char *path, const char *words)
{
  g_autoptr (GError) error = NULL;
  g_assert_null (sheet_read (path, &error));
  assert_error_says (error, words);
}

#define CLEAN                                                                                                \
  "sample_id,file,role,patient_name,date_of_birth,collected,weight_kg,prior_21\n"                            \
  "S1,bam/a.bam,control,\"Smith, Zoë\",1990-03-25,2024-05-02,61.5,1:50\n"                                   \
  "007,b.bam,,,,,,\n"

static void
assert_like_clean (const char *path)
{
  g_autoptr (Sheet) clean = read_ok (test_write ("clean.csv", CLEAN)), sheet = read_ok (path);
  g_autofree char *expected = sheet_format (clean), *text = sheet_format (sheet);
  g_assert_cmpstr (text, ==, expected);
}

static void
test_clean_sheet (void)
{
  g_autoptr (Sheet) sheet = read_ok (test_write ("samples.csv", CLEAN));
  g_assert_cmpint (sheet->n_rows, ==, 2);
  const SheetRow *first = &sheet->rows[0], *second = &sheet->rows[1];
  g_assert_cmpstr (first->file, ==, test_scratch ("bam/a.bam"));
  g_assert_cmpint (first->role, ==, ROLE_CONTROL);
  g_assert_cmpstr (first->clinical.patient_name, ==, "Smith, Zoë");
  g_assert_cmpfloat_with_epsilon (first->clinical.maternal_age, 34.1, 0.01);
  g_assert_cmpfloat (first->clinical.prior[0], ==, 0.02);
  g_assert_cmpstr (second->sample_id, ==, "007");
  g_assert_cmpint (second->line, ==, 3);
  g_assert_cmpint (second->role, ==, ROLE_CASE);
  g_assert_true (isnan (second->clinical.weight_kg));
  g_assert_true (clinical_screens (&second->clinical, CHROM_21));
  g_assert_false (clinical_screens (&second->clinical, CONDITION_SEX));
  g_autofree char *text = sheet_format (sheet);
  assert_like_clean (test_write ("elsewhere/again.tsv", text));
}

static void
test_sheets_as_people_save_them (void)
{
  assert_like_clean (test_write (
      "excel.csv",
      "\xEF\xBB\xBF\"Sample ID\";File;Role;Patient name;DOB;Collection date;Weight (kg);Prior 21;\r\n"
      "S1;bam\\a.bam;Control;Smith, "
      "Zoë;25.03.1990;02.05.2024;61,5;1:50;\r\n;;;;\r\n007;b.bam;;;;;;;\r\n;;;;\r\n"));
  const char *titled =
      test_write ("titled.txt", "Samples, May "
                                "2024\rSample\tall\r\rNotes\tFILE\tSAMPLE_ID\tweight\tPrior_"
                                "21\trole\tpatient_name\tdate_of_birth\tcollected\r"
                                "\"two\rlines\"\tbam/a.bam\t S1 \t61.5 kg\t1 in 50\tcontrol\tSmith, Zoë\t25 "
                                "Mar 1990\t2024/05/02\r# a comment\r\tb.bam\t007\tNA");
  assert_like_clean (titled);
  g_autoptr (Sheet) sheet = read_ok (titled);
  g_assert_cmpint (sheet->rows[1].line, ==, 8);
  g_assert_cmpstrv (sheet->ignored_columns, ((const char *[]){ "Notes", NULL }));
}

static const char *
write_xlsx (const char *workbook, const char *birth, const char *collected, gboolean twice)
{
  const char *styles =
      "<numFmts><numFmt numFmtId='166' formatCode='000'/><numFmt numFmtId='164' "
      "formatCode='dd/mm/yyyy'/><numFmt numFmtId='165' formatCode='0.0&quot; kg "
      "today&quot;'/></numFmts><cellStyleXfs><xf numFmtId='14'/></cellStyleXfs><cellXfs><xf/><xf "
      "numFmtId='14'/><xf numFmtId='164'/><xf numFmtId='165'/><xf numFmtId='20'/><xf "
      "numFmtId='166'/></cellXfs>";
  const char *strings = "<si><t>sample_id</t></si><si><t>file</t></si><si><t>role</t></"
                        "si><si><t>patient_name</t></si><si><t>date_of_birth</t></si><si><t>collected</t></"
                        "si><si><t>weight_kg</t></si><si><t>prior_21</t></si><si/><si><r><t>Smith,</t></"
                        "r><r><t xml:space='preserve'> </t></r><r><t>Zoë</t></r><rPh><t>zoi</t></rPh></si>";
  g_autoptr (GString) rows = g_string_new ("<row r='2'>");
  for (int i = 0; i < 8; i++)
    g_string_append_printf (rows, "<c r='%c2' t='s'><v>%d</v></c>", 'B' + i, i);
  g_string_append_printf (
      rows,
      "</row><row><c/><c t='inlineStr'><is><t>S1</t></is></c><c "
      "t='str'><f>CONCAT(1)</f><v>bam/a.bam</v></c><c t='str'><v>control</v></c><c t='s'><v>9</v></c><c "
      "s='1'><v>%s</v></c><c s='2'><v>%s</v></c><c s='3'><v>61.499999999999993</v></c><c "
      "s='4'><v>7.6388888888888895E-2</v></c></row><row r='9'><c r='B9' s='5'><v>7</v></c><c r='C9' "
      "t='str'><v>b.bam</v></c><c r='XFD9' s='1'/></row>",
      birth, collected);
  g_autoptr (GBytes) xlsx = fixture_xlsx (
      workbook, styles, strings,
      (const char *[]){ twice ? rows->str : "<row><c t='str'><v>Read me</v></c></row>", rows->str, NULL });
  fixture_write (test_scratch ("samples.xlsx"), xlsx);
  return test_scratch ("samples.xlsx");
}

static void
test_xlsx (void)
{
  assert_like_clean (write_xlsx ("", "32957", "45414.6", FALSE));
  assert_like_clean (write_xlsx ("<workbookPr date1904='1'/>", "31495", "43952", FALSE));
  assert_refused (write_xlsx ("", "32957", "45414", TRUE), "more than one worksheet");
  assert_refused (write_xlsx ("", "32957", "32000", FALSE), "samples.xlsx, line 3");
  assert_refused (write_xlsx ("<unclosed>", "32957", "45414", FALSE), "corrupt");
}

static void
test_illumina_and_veriseq (void)
{
  const char *first = test_write ("A_S1_L001.sorted.bam", "-"), *second = test_write ("A_2.cram", "-");
  static const char *const sheets[] = {
    "[Header],,\nExperiment Name,Run "
    "7,\n[Reads]\n36\n[Data],,\nLane,Sample_ID,Sample_Name,index\n1,A,x,ACGT\n1,A_2,y,TTTT\n2,A,x,ACGT\n",
    "[Header]\nFileFormatVersion,2\nRunName,Run "
    "7\n[BCLConvert_Data]\nSample_ID,Index\nA,ACGT\nA_2,TTTT\n\n[Cloud_Data]\nSample_ID,ProjectName\nA,P\n",
  };
  for (gsize i = 0; i < G_N_ELEMENTS (sheets); i++) {
    g_autoptr (Sheet) sheet = read_ok (test_write ("SampleSheet.csv", sheets[i]));
    g_assert_cmpint (sheet->n_rows, ==, 2);
    g_assert_cmpstr (sheet->rows[0].file, ==, first);
    g_assert_cmpstr (sheet->rows[1].file, ==, second);
    g_assert_cmpstr (sheet->rows[1].run, ==, "Run 7");
  }
  const char *path = test_write (
      "batch.txt", "batch_name\tsample_barcode\tsample_type\tsex_chromosomes\tscreen_type\texpected\n"
                   "B1\tA\tTwin\tsca\tgenomewide\nB1\tA_2\tControl\tno\tbasic\tT21\nB1\tW\tNTC\tno\tbasic\n");
  g_autoptr (Sheet) veriseq = read_ok (path);
  const SheetRow *rows = veriseq->rows;
  g_assert_cmpstr (rows[0].run, ==, "B1");
  g_assert_cmpint (rows[0].clinical.fetuses, ==, 2);
  g_assert_cmpint (rows[0].clinical.sex_chromosomes, ==, SEX_CONSENT_ANEUPLOIDY);
  g_assert_true (clinical_screens (&rows[0].clinical, CONDITION_SEGMENTS));
  g_assert_cmpint (rows[1].role, ==, ROLE_RUN_CONTROL);
  g_assert_cmpint (rows[1].expected.affected, ==, 1 << CHROM_21);
  g_assert_false (rows[1].outcome.known);
  g_assert_cmpint (rows[2].role, ==, ROLE_NTC);
  test_write ("A.bam", "-");
  assert_refused (path, "could be this sample’s");
}

static void
test_bad_sheets_name_the_cell (void)
{
  static const char *const examples[][2] = {
    { "sample_id,file,DOB\nA,a,03/04/1990\n", "line 2, column “DOB”: “03/04/1990” is ambiguous" },
    { "sample_id,file,age\nA,a,7\n\nB,b,99\n", "line 4, column “age”: “99”" },
    { "sample_id,file,age,dob,collected\nA,a,25,1990-01-01,2024-01-01\n", "age is 25, but the dates" },
    { "sample_id,file,dob,collected\nA,a,2024-01-01,1990-01-01\n", "give an age of -34" },
    { "sample_id,file,weight_kg\nA,a,61,5\n", "line 2: The row has more cells" },
    { "sample_id,file\nA,\"a\nB,b\n", "line 2: a quotation mark" },
    { "sample_id,file\nA,a\nA,b\n", "line 3: The sample ID “A” is on line 2 too" },
    { "sample_id,file,patient_id\nA,a,1.23457E+11\n", "rounded number" },
    { "sample_id,file\n,a\n", "has no ID" },
    { "sample_id,file\nA,\n", "has no file" },
    { "sample_id,file\nA,s3://bucket/a.bam\n", "no network connection" },
    { "sample_id,file,role\nA,a,contorl\n", "“contorl” is not a role" },
    { "sample_id,file,role,outcome\nA,a,control,T21\n", "must be euploid" },
    { "sample_id,file,role,sample_type\nA,a,control,Control\n", "contradicts" },
    { "sample_id,file,run,Run\nA,a,1,2\n", "“Run” means the same" },
    { "sample_id,file,patient_name\nA,a,M\xFCller\n", "line 2: this is not UTF-8" },
    { "sample_id,file\n", "no samples" },
    { "sample_id,age\nA,30\n", "no column “file”" },
    { "id,file\nA,a\n", "no column “sample_id”" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (examples); i++)
    assert_refused (test_write ("bad.csv", examples[i][0]), examples[i][1]);
}

static void
test_age_without_a_date_of_collection (void)
{
  test_write ("a.bam", "-");
  g_assert_no_errno (
      g_utime (test_write ("old.bam", "-"), &(struct utimbuf){ .modtime = 1593561600 /* 2020-07-01 */ }));
  g_autoptr (GDateTime) now = g_date_time_new_now_utc ();
  int year = g_date_time_get_year (now);
  g_autofree char *text =
      g_strdup_printf ("sample_id,file,role,dob\nA,a.bam,case,%d-01-01\nB,a.bam,training,1980-01-01\n"
                       "C,old.bam,case,1980-01-01\n",
                       year - 40);
  g_autoptr (Sheet) sheet = read_ok (test_write ("s.csv", text));
  Clinical *clinical = &sheet->rows[0].clinical;
  g_assert_cmpfloat_with_epsilon (clinical->maternal_age, 40.5, 0.65);
  g_assert_true (isnan (sheet->rows[1].clinical.maternal_age) &&
                 isnan (sheet->rows[2].clinical.maternal_age));

  g_autofree char *later = g_strdup_printf ("%d-01-01", year - 30);
  g_assert_true (clinical_set (clinical, CLINICAL_DATE_OF_BIRTH, later, NULL) && clinical->age_estimated);
  g_assert_cmpfloat_with_epsilon (clinical->maternal_age, 30.5, 0.65);
  g_assert_true (clinical_set (clinical, CLINICAL_MATERNAL_AGE, "30", NULL) && !clinical->age_estimated);
}

static void
test_folders_and_files (void)
{
  g_autoptr (Counts) counts = fixture_counts (BUILD_GRCH37, 50000000, 3);
  g_assert_true (counts_write (counts, test_scratch ("run/a.1.tsv.gz"), NULL));
  g_assert_true (counts_write (counts, test_scratch ("run/b.tsv"), NULL));
  const char *bam = test_write ("run/b.BAM", "-");
  test_write ("run/b.BAM.bai", "-");
  test_write ("run/._b.bam", "-");
  test_write ("run/notes.tsv", "sample_id\tfile\n");
  g_autoptr (Sheet) folder = read_ok (test_scratch ("run")), file = read_ok (test_scratch ("run/a.1.tsv.gz"));
  g_assert_false (folder->is_sheet);
  g_assert_cmpint (folder->n_rows, ==, 2);
  g_assert_cmpstr (folder->rows[1].sample_id, ==, "b");
  g_assert_cmpstr (folder->rows[1].file, ==, bam);
  g_assert_cmpstr (file->rows[0].sample_id, ==, "a.1");
  test_write ("run/b.cram", "-");
  assert_refused (test_scratch ("run"), "would both be sample “b”");
  assert_refused (test_scratch ("empty/."), "holds no BAM");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/sheets/clinical-text", test_clinical_text);
  g_test_add_func ("/sheets/outcomes", test_outcomes);
  g_test_add_func ("/sheets/clean", test_clean_sheet);
  g_test_add_func ("/sheets/as-people-save-them", test_sheets_as_people_save_them);
  g_test_add_func ("/sheets/xlsx", test_xlsx);
  g_test_add_func ("/sheets/illumina-and-veriseq", test_illumina_and_veriseq);
  g_test_add_func ("/sheets/bad-ones-name-the-cell", test_bad_sheets_name_the_cell);
  g_test_add_func ("/sheets/age-without-a-date-of-collection", test_age_without_a_date_of_collection);
  g_test_add_func ("/sheets/folders-and-files", test_folders_and_files);
  return g_test_run ();
}
