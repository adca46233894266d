/* A manager validates the demo's reference in the window, looks through the result and saves the PDF. */
#include "ui/harness/drive.h"
#include "ui/harness/fixture.h"
#include "workflow/references.h"

static void
test_validate_and_save (void)
{
  /* A second reference, with the quickest NCV search. */
  const char *project = fixture_demo ();
  Settings settings = settings_default ();
  settings.johansson.ncv_max = 1;
  g_assert_cmpint (reference_train (fixture_session (project, "manager"), &settings, NULL, NULL), ==, 2);
  drive_open (project);
  drive_sign_in ("manager", DEMO_PASSWORD);
  drive_action ("win.show-page('validation')");
  drive_expect ("Not validated yet");
  drive_check_screen ("validation-empty");

  drive_click ("Validate");
  drive_expect ("The combined call on controls and spike-ins");
  drive_expect ("no measure of clinical sensitivity");
  drive_check_screen ("validation-summary");

  drive_choose ("Results to show", "Trisomy 18");
  drive_expect ("Each correction on controls and spike-ins");
  drive_check_screen ("validation-trisomy");

  const char *path = test_scratch ("validation.pdf");
  drive_answer_chooser (path, NULL);
  drive_click ("Save PDF…");
  drive_expect ("The validation report is saved.");
  g_autofree char *pdf = NULL;
  g_assert_true (g_file_get_contents (path, &pdf, NULL, NULL));
  g_assert_true (g_str_has_prefix (pdf, "%PDF-"));

  drive_choose ("Reference", "Reference 1");
  drive_expect ("Not validated yet");
}

int
main (int argc, char **argv)
{
  drive_init (&argc, &argv);
  g_test_add_func ("/validation/validate-and-save", test_validate_and_save);
  return g_test_run ();
}
