/* The rules on what a result may say, checked in the text that pdftotext reads from each PDF. With
 * CHORION_SCREENSHOTS set to a folder, the PDFs are kept there. */
#include "base/error.h"
#include "base/i18n.h"
#include "example.h"
#include "report/output-file.h"

#include <cairo.h>

typedef GBytes *(*Render) (const ReportContent *content, GError **error);

static const char *
save (Render render, const Example *example, const char *name)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) pdf = render (&example->content, &error);
  g_assert_no_error (error);
  const char *folder = g_getenv ("CHORION_SCREENSHOTS");
  char *path = g_strconcat (folder ? folder : test_scratch (""), "/", name, ".pdf", NULL);
  g_test_queue_free (path);
  g_assert_true (output_file_write (path, pdf, NULL));
  return path;
}

/* On one line, with a form feed after each page. The test owns it. */
static const char *
text_of (Render render, const Example *example, const char *name)
{
  char *text = g_strdelimit (RUN ("pdftotext", "-raw", save (render, example, name), "-"), "\n", ' ');
  g_test_queue_free (text);
  return text;
}

static void
ask_for_everything (Example *example)
{
  example->clinical.screened = ((1 << N_AUTOSOMES) - 1) | 1 << CONDITION_SEGMENTS;
  example->clinical.sex_chromosomes = SEX_CONSENT_YES;
  example->clinical.maternal_findings = TRUE;
}

static void
stop_every_call (Example *example, Reason reason)
{
  example->analysis->quality.pass = FALSE;
  example->analysis->quality.reasons = 1 << reason;
  for (int condition = 0; condition < N_CONDITIONS; condition++)
    example_call (example, condition, CALL_NO_CALL, reason, NAN);
}

static GBytes *
make_logo (int width, int height)
{
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  cairo_surface_write_to_png (image, test_scratch ("logo.png"));
  cairo_surface_destroy (image);
  g_autoptr (GFile) file = g_file_new_for_path (test_scratch ("logo.png"));
  return g_file_load_bytes (file, NULL, NULL, NULL);
}

static void
test_low_risk (void)
{
  g_autoptr (Example) example = example_new ();
  const char *text = text_of (report_render, example, "low-risk");
  static const char *const required[] = {
    "Page 1 of 1",
    "Example Patient",
    "P-0042",
    "1991-03-09",
    "Example Antenatal Clinic",
    "2026-05-04",
    "12 weeks, 3 days",
    "Number of fetuses 1",
    "Low risk for all",
    "9.4%",
    "under 1 in 10,000",
    "NPV over 99%",
    "maternal age and gestation",
    "What to do next",
    "not a diagnosis",
    "Limitations",
    "Report version 1",
    "Reference 2",
    "Example Geneticist",
    "2026-05-08 14:30",
    "Reviewed and approved",
    "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08",
  };
  for (gsize i = 0; i < G_N_ELEMENTS (required); i++)
    assert_has (text, required[i]);
  assert_lacks (text, "validated");
  assert_lacks (text, "Other trisomies");
  g_autofree char *info = RUN ("pdfinfo", "-struct", save (report_render, example, "low-risk"));
  assert_has (info, "Table");

  g_autoptr (GBytes) once = report_render (&example->content, NULL),
                     again = report_render (&example->content, NULL);
  g_assert_true (g_bytes_equal (once, again));
  assert_has (text_of (handout_render, example, "low-risk-handout"), "Page 1 of 1");
}

static void
test_fullest_is_one_page (void)
{
  g_autoptr (Example) example = example_new ();
  g_autoptr (GBytes) logo = make_logo (900, 300);
  ask_for_everything (example);
  example->content.setup.logo = logo;
  example->content.setup.paper = PAPER_LETTER;
  example->content.simulated = TRUE;
  example->content.reference_approved = FALSE;
  const char *text = text_of (report_render, example, "everything");
  assert_has (text, "Page 1 of 1");
  assert_has (text, "1–12, 14–17, 19, 20, 22");
  assert_has (text, "Male");
  assert_has (text, "under about 8 Mb may be missed");
  assert_has (text_of (handout_render, example, "everything-handout"), "Page 1 of 1");

  example->content.setup.language = "de";
  assert_has (text_of (report_render, example, "everything-de"), "Seite 1 von 1");
  assert_has (text_of (handout_render, example, "everything-handout-de"), "Seite 1 von 1");
  example_call (example, CHROM_21, CALL_HIGH_RISK, REASON_NONE, 30);
  assert_has (text_of (handout_render, example, "everything-high-risk-handout-de"), "Seite 1 von 1");
}

static void
test_high_risk (void)
{
  g_autoptr (Example) example = example_new ();
  example_call (example, CHROM_21, CALL_HIGH_RISK, REASON_NONE, 30);
  example->analysis->risk[CHROM_21].ppv = 0.914;
  const char *text = text_of (report_render, example, "high-risk");
  assert_has (text, "High risk: Trisomy 21");
  assert_has (text, "PPV 91%");
  assert_has (text, "Make no irreversible decision");
  assert_has (text_of (handout_render, example, "high-risk-handout"), "Page 1 of 1");

  example->clinical.sex_chromosomes = SEX_CONSENT_YES;
  example->clinical.history = HISTORY_VANISHED_TWIN;
  text = text_of (report_render, example, "vanished-twin");
  assert_lacks (text, "PPV");
  assert_lacks (text, "Male");
}

static void
test_override_prints_no_chance (void)
{
  g_autoptr (Example) example = example_new ();
  example->clinical.screened = 1 << CHROM_21;
  example_call (example, CHROM_21, CALL_HIGH_RISK, REASON_NONE, 30);
  example->content.result.verdicts[CHROM_21] = (Verdict){ TRUE, CALL_LOW_RISK };
  const char *text = text_of (report_render, example, "override");
  assert_has (text, "Low risk Set on review – – –");
  assert_lacks (text, "High risk");
}

static void
test_unresolved (void)
{
  g_autoptr (Example) example = example_new ();
  example->clinical.fetuses = 2;
  example_call (example, CHROM_18, CALL_GREY_ZONE, REASON_LIKELY_MOSAIC, 1);
  const char *text = text_of (report_render, example, "inconclusive-twins");
  assert_has (text, "Inconclusive: Trisomy 18");
  assert_has (text, "both twins");
  assert_has (text, "counselling, a detailed ultrasound scan and a diagnostic test");

  example->clinical.fetuses = 1;
  stop_every_call (example, REASON_LOW_FETAL_FRACTION);
  example->content.result.verdicts[CHROM_21] = (Verdict){ TRUE, CALL_NO_CALL, REMEDY_REDRAW };
  text = text_of (report_render, example, "no-result");
  assert_lacks (text, "Low risk");
  assert_lacks (text, "NPV");
  assert_has (text, "too little DNA from the placenta");
  assert_has (text, "counselling, a detailed ultrasound scan and a diagnostic test");
  assert_has (text, "A new blood sample");

  example->content.result.failed_before = TRUE;
  assert_lacks (text_of (handout_render, example, "second-failure-handout"), "A new blood sample");
}

static void
test_letters (void)
{
  g_autoptr (Example) example = example_new ();
  example_add_segment (example, (Segment){ CHROM_21, 17000000, 19100000, 0.5, 30, ORIGIN_MATERNAL });
  g_assert_false (letter_needed (&example->content.result));
  ask_for_everything (example);
  g_assert_true (letter_needed (&example->content.result));
  assert_has (text_of (letter_render, example, "maternal-letter"), "21q21.1");

  example->clinical.maternal_findings = FALSE;
  example->content.annex = TRUE;
  stop_every_call (example, REASON_TUMOUR_PATTERN);
  example->content.result.verdicts[CHROM_21] = (Verdict){ TRUE, CALL_NO_CALL, REMEDY_REDRAW };
  g_assert_true (letter_needed (&example->content.result));
  assert_has (text_of (letter_render, example, "tumour-letter"), "maternal tumours");
  const char *text = text_of (report_render, example, "tumour");
  assert_has (text, "Referral");
  assert_has (text, "separate letter");
  assert_lacks (text, "A new blood sample");
  assert_lacks (text, "tumour");
}

static void
test_unmeasured_fetal_fraction (void)
{
  g_autoptr (Example) example = example_new ();
  example->analysis->fetal_fraction.measured_for_both_sexes = FALSE;
  const char *text = text_of (report_render, example, "no-fetal-fraction");
  assert_lacks (text, "9.4");
  assert_has (text, "does not measure the fetal fraction");
}

/* Even from an analysis that nobody has cut down. */
static void
test_sex_stays_hidden (void)
{
  for (SexConsent consent = 0; consent < N_SEX_CONSENTS; consent++) {
    for (int i = 0; i < 2; i++) {
      Render render = i ? handout_render : report_render;
      g_autoptr (Example) example = example_new ();
      example->clinical.sex_chromosomes = consent;
      example->content.result.sex_locked = consent == SEX_CONSENT_YES;
      example->content.annex = TRUE;
      g_autoptr (GBytes) male = render (&example->content, NULL);
      example->analysis->sex.call = SEX_XX;
      example->analysis->fetal_fraction = (FetalFraction){ 0.094, 0.02, 0, 0, 0.094, NAN, NAN, NAN, TRUE };
      g_autoptr (GBytes) female = render (&example->content, NULL);
      g_assert_true (g_bytes_equal (male, female));
    }
  }
}

static void
test_every_page (void)
{
  g_autoptr (Example) example = example_new ();
  ask_for_everything (example);
  example_add_segment (example, (Segment){ 4, 0, 19000000, -0.07, -11, ORIGIN_FETAL });
  example_call (example, CONDITION_SEGMENTS, CALL_HIGH_RISK, REASON_NONE, 12);
  example->analysis->sex.call = SEX_XXY;
  example_call (example, CONDITION_SEX, CALL_HIGH_RISK, REASON_NONE, 12);
  example->analysis->regions = g_new (RegionResult, example->analysis->n_regions = 1);
  example->analysis->regions[0] = (RegionResult){ g_strdup ("22q11.2 deletion"), FALSE, NAN };

  Grid grid = grid_make (BUILD_GRCH37, 5000000);
  g_autofree float *ratios = g_new0 (float, grid_bins (&grid));
  g_autoptr (GString) comment = g_string_new (NULL);
  for (int i = 0; i < 500; i++)
    g_string_append_printf (comment, "comment%d ", i);
  ReportContent *content = &example->content;
  content->profile = &(Profile){ grid, ratios };
  content->comment = comment->str;
  content->annex = content->draft = content->simulated = TRUE;
  content->language_approved = FALSE;
  content->version = 2;
  content->amendment = "The date of birth was corrected.";

  const char *text = text_of (report_render, example, "amended-draft-annex");
  static const char *const required[] = {
    "version 2 replaces version 1",
    "date of birth was corrected",
    "Klinefelter",
    "5p15",
    "not excluded 22q11.2 deletion",
    "syndromes are not excluded",
    "comment0 ",
    "comment499 ",
    "Technical annex",
    "Copy number",
  };
  for (gsize i = 0; i < G_N_ELEMENTS (required); i++)
    assert_has (text, required[i]);
  assert_lacks (text, "Signed electronically");

  g_auto (GStrv) pages = g_strsplit (text, "\f", -1);
  int n_pages = g_strv_length (pages) - 1;
  g_assert_cmpint (n_pages, >, 2);
  for (int i = 0; i < n_pages; i++) {
    g_autofree char *number = g_strdup_printf ("Page %d of %d", i + 1, n_pages);
    const char *marks[] = { number,
                            "P-0042",
                            "Example Patient",
                            "Draft",
                            "Simulated",
                            "Not validated for clinical use",
                            "not yet reviewed" };
    for (gsize j = 0; j < G_N_ELEMENTS (marks); j++)
      assert_has (pages[i], marks[j]);
  }
}

static void
test_names_stay_text (void)
{
  g_autoptr (Example) example = example_new ();
  g_free (example->clinical.patient_name);
  example->clinical.patient_name =
      g_strdup ("مريم عبد الله 李小龍 Ελένη O'Brien-Wolfeschlegelsteinhausenbergerdorff of the first office");
  example->content.result.sample_id = "<b>=1+1&amp;%s";
  example->content.signer = "שרה כהן";
  const char *text = text_of (report_render, example, "names");
  static const char *const parts[] = { "<b>=1+1&amp;%s", "李小龍",       "Ελένη",
                                       "O'Brien",        "first office", "Page 1 of 1" };
  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    assert_has (text, parts[i]);

  g_autoptr (GError) error = NULL;
  example->content.signer = "\U0010FFF0";
  g_assert_null (report_render (&example->content, &error));
  assert_has (error->message, "U+10FFF0");
}

static void
test_logo (void)
{
  g_autoptr (GBytes) fine = make_logo (40, 40), wide = make_logo (4001, 1),
                     cut = g_bytes_new_from_bytes (fine, 0, 50);
  g_assert_true (logo_check (fine, NULL));
  g_assert_false (logo_check (wide, NULL));
  g_assert_false (logo_check (cut, NULL));
}

static gpointer
translate_elsewhere (gpointer unused)
{
  return (gpointer) _ ("Page %d of %d");
}

static void
test_language_is_per_thread (void)
{
  g_assert_true (g_strv_contains (language_codes (), "de"));
  g_assert_cmpstr (language_name ("de"), ==, "Deutsch");
  {
    g_auto (LanguageScope) scope = language_use ("de");
    g_assert_cmpstr (language_name ("en"), ==, "English");
    g_assert_cmpstr (_ ("Page %d of %d"), ==, "Seite %d von %d");
    g_assert_cmpstr (ngettext ("%d week", "%d weeks", 2), ==, "%d Wochen");
    g_assert_cmpstr (C_ ("no such context", "text"), ==, "text");
    g_assert_cmpstr (g_thread_join (g_thread_new (NULL, translate_elsewhere, NULL)), ==, "Page %d of %d");
    g_autofree char *number = number_text (-1234567.891, 2), *zero = number_text (-0.01, 1);
    g_assert_cmpstr (number, ==, "−1.234.567,89");
    g_assert_cmpstr (zero, ==, "0,0");
  }
  g_assert_cmpstr (_ ("Page %d of %d"), ==, "Page %d of %d");

  /* The catalogue's header is the translation of nothing. */
  for (const char *const *code = language_codes () + 1; *code; code++) {
    g_auto (LanguageScope) scope = language_use (*code);
    assert_has (translate (""), "nplurals=2; plural=(n != 1);");
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/documents/low-risk", test_low_risk);
  g_test_add_func ("/documents/fullest-is-one-page", test_fullest_is_one_page);
  g_test_add_func ("/documents/high-risk", test_high_risk);
  g_test_add_func ("/documents/override-prints-no-chance", test_override_prints_no_chance);
  g_test_add_func ("/documents/unresolved", test_unresolved);
  g_test_add_func ("/documents/letters", test_letters);
  g_test_add_func ("/documents/unmeasured-fetal-fraction", test_unmeasured_fetal_fraction);
  g_test_add_func ("/documents/sex-stays-hidden", test_sex_stays_hidden);
  g_test_add_func ("/documents/every-page", test_every_page);
  g_test_add_func ("/documents/names-stay-text", test_names_stay_text);
  g_test_add_func ("/documents/logo", test_logo);
  g_test_add_func ("/documents/language-is-per-thread", test_language_is_per_thread);
  return g_test_run ();
}
