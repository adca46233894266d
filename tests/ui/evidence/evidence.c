/* The pages of evidence, in the real window, on the demo. */
#include "plot/view.h"
#include "ui/context.h"
#include "ui/evidence/figure.h"
#include "ui/harness/drive.h"
#include "ui/harness/fixture.h"

#include <gdk/x11/gdkx.h>

static void
show (const char *sample_id, const char *page)
{
  g_autofree char *open = g_strdup_printf ("win.open-sample('%s')", sample_id);
  g_autofree char *turn = g_strdup_printf ("win.show-page('%s')", page);
  drive_action (open);
  drive_action (turn);
}

/* By the figure's ID or its title. */
static UiCanvas *
canvas_in (const char *figure)
{
  return ui_figure_get_canvas (UI_FIGURE (gtk_widget_get_ancestor (drive_find (figure), UI_TYPE_FIGURE)));
}

static const char *
sample_on_screen (void)
{
  return ui_sample_id (GTK_WIDGET (drive_top_window ()));
}

/* Moves the real pointer to a spot of a canvas, then does `actions` as xdotool reads them. */
static void
point (UiCanvas *canvas, double x, double y, const char *actions)
{
  GtkNative *window = GTK_NATIVE (drive_top_window ());
  double left, top;
  gtk_widget_translate_coordinates (GTK_WIDGET (canvas), GTK_WIDGET (window), x, y, &x, &y);
  gtk_native_get_surface_transform (window, &left, &top);
  g_autofree char *command =
      g_strdup_printf ("xdotool mousemove --window %lu %.0f %.0f %s",
                       gdk_x11_surface_get_xid (gtk_native_get_surface (window)), x + left, y + top, actions);
  g_assert_true (g_spawn_command_line_sync (command, NULL, NULL, NULL, NULL));
  gdk_display_sync (gdk_display_get_default ());
  drive_settle ();
}

static PlotHit
find_sample (UiCanvas *canvas, const char *sample_id)
{
  double enlargement = ui_text_enlargement (GTK_WIDGET (canvas));
  PlotCanvas on = { gtk_widget_get_width (GTK_WIDGET (canvas)) / enlargement,
                    gtk_widget_get_height (GTK_WIDGET (canvas)) / enlargement };
  PlotHit hit = { 0 };
  for (int cursor = -1, steps = 0; g_strcmp0 (hit.sample_id, sample_id) != 0; steps++) {
    plot_hit_clear (&hit);
    g_assert_true (plot_next_sample (ui_canvas_get_plot (canvas), &on, 1, &cursor, &hit));
    g_assert_cmpint (cursor, ==, steps);
  }
  hit.x *= enlargement;
  hit.y *= enlargement;
  return hit;
}

static void
test_chromosomes (void)
{
  fixture_open_as ("geneticist");
  show ("SIM-T18", "chromosomes");
  drive_expect ("Scores of chromosome 18");
  drive_expect ("Chromosome 18 is raised");
  g_assert_true (drive_has ("Chromosome 18: High risk"));
  drive_check_screen ("chromosomes");

  drive_click ("Chromosome 7: Low risk");
  drive_expect ("Scores of chromosome 7");
  drive_expect ("The patient did not ask for it");

  show ("SIM-SHALLOW", "chromosomes");
  drive_expect ("a call needs 1,000,000");
  drive_check_screen ("chromosomes-no-call");
  drive_action ("win.show-page('quality')");
  drive_expect ("Too few reads");
  show ("SIM-T21", "quality");
  drive_expect ("Passed");
  drive_choose ("Chromosome", "Chromosome 13");
  drive_check_screen ("quality");
}

static void
test_pointer_and_keys (void)
{
  fixture_open_as ("geneticist");
  show ("SIM-T21", "chromosomes");
  UiCanvas *canvas = canvas_in ("dosage");
  g_auto (PlotHit) other = find_sample (canvas, "SIM-TWINS-T21");
  point (canvas, other.x, other.y, "");
  drive_expect ("SIM-TWINS-T21\nHigh risk\nFetal fraction");
  drive_check_screen ("tooltip");
  point (canvas, other.x, other.y, "click 1");
  g_assert_cmpstr (sample_on_screen (), ==, "SIM-TWINS-T21");

  show ("SIM-TWINS-T21", "chromosomes");
  gtk_widget_grab_focus (GTK_WIDGET (canvas));
  point (canvas, other.x + 1, other.y, "keydown ctrl click 4 keyup ctrl");
  g_assert_true (drive_has ("Reset the View (0)"));
  drive_keys ("0");
  g_assert_false (plot_view_is_changed (ui_canvas_get_plot (canvas)));

  /* The first sample is the case itself, and the last of the scores is a control. */
  drive_keys ("space");
  drive_expect ("SIM-TWINS-T21\nThis sample");
  drive_keys ("space Return");
  g_assert_cmpstr (sample_on_screen (), !=, "SIM-TWINS-T21");
  show ("SIM-T21", "chromosomes");
  gtk_widget_grab_focus (GTK_WIDGET (canvas_in ("scores")));
  drive_keys ("shift+space Return");
  drive_expect ("This sample is part of the reference");
  drive_check_screen ("member");
}

static void
test_large_text (void)
{
  g_object_set (gtk_settings_get_default (), "gtk-xft-dpi", 120 * 1024, NULL);
  fixture_open_as ("geneticist");
  show ("SIM-T21", "chromosomes");
  UiCanvas *canvas = canvas_in ("dosage");
  g_assert_cmpfloat (ui_text_enlargement (GTK_WIDGET (canvas)), >, 1.2);
  g_auto (PlotHit) other = find_sample (canvas, "SIM-TWINS-T21");
  point (canvas, other.x, other.y, "");
  drive_expect ("SIM-TWINS-T21\nHigh risk");
  point (canvas, other.x, other.y, "click 1");
  g_assert_cmpstr (sample_on_screen (), ==, "SIM-TWINS-T21");
  drive_close ();
  g_object_set (gtk_settings_get_default (), "gtk-xft-dpi", 96 * 1024, NULL);
}

static void
test_export (void)
{
  fixture_open_as ("geneticist");
  show ("SIM-T21", "chromosomes");
  const char *path = test_scratch ("scores.pdf");
  drive_answer_chooser (path, NULL);
  gtk_widget_activate_action (drive_find ("scores"), "figure.export", "s", "pdf");
  drive_expect ("Saved “scores.pdf”");
  g_autofree char *text = NULL;
  g_assert_true (g_spawn_sync (NULL, (char *[]){ "pdftotext", (char *) path, "-", NULL }, NULL,
                               G_SPAWN_SEARCH_PATH, NULL, NULL, &text, NULL, NULL, NULL));
  g_assert_nonnull (strstr (text, "Simulated: SIM-T21 – Scores of chromosome 21"));
  g_assert_nonnull (strstr (text, "ADAVAR"));

  gtk_widget_activate_action (drive_find ("scores"), "figure.words", NULL);
  drive_expect ("Scores of chromosome 21. Across:");
}

static void
test_fetal_fraction_and_sex (void)
{
  fixture_open_as ("geneticist");
  show ("SIM-XXY", "fetal");
  drive_expect ("XXY (Klinefelter syndrome)");
  drive_expect ("Density 2: sex aneuploidy");
  drive_check_screen ("fetal");

  UiCanvas *space = canvas_in ("FFX, FFY and PREFACE in three dimensions");
  point (space, 40, 80, "mousedown 1 mousemove_relative 60 10 mouseup 1");
  g_assert_true (plot_view_is_changed (ui_canvas_get_plot (space)));

  show ("SIM-TWINS", "fetal");
  drive_expect ("Sexes of twins");
}

static void
test_lock_on_sex (void)
{
  const char *project = fixture_demo ();
  g_assert_true (
      policy_set (fixture_session (project, "manager"), (const char *[]){ "sex_locked=on", NULL }, NULL));

  drive_open (project);
  drive_sign_in ("geneticist", DEMO_PASSWORD);
  show ("SIM-XXY", "summary");
  drive_expect ("Dosage of each chromosome");
  g_assert_false (drive_shows ("±"));
  show ("SIM-XXY", "fetal");
  drive_expect ("hides everything that could tell the sex");
  g_assert_false (drive_shows ("FFY"));
  g_assert_false (drive_shows ("±"));
  drive_check_screen ("fetal-locked");
  drive_action ("win.show-page('copy-number')");
  drive_choose ("Chromosome", "Chromosome X");
  g_assert_null (ui_canvas_get_plot (canvas_in ("chromosome")));
}

static void
test_copy_number (void)
{
  fixture_open_as ("geneticist");
  show ("SIM-5P", "copy-number");
  drive_expect ("Copy number along chromosome 5");
  drive_expect ("Touched by a fetal segment");
  drive_expect ("Not assessable");
  drive_check_screen ("copy-number");

  point (canvas_in ("genome"), 90, 50, "click 1");
  drive_expect ("Copy number along chromosome 1");
  drive_click ("22q11.21");
  drive_expect ("Copy number along chromosome 22");
  g_assert_true (plot_view_is_changed (ui_canvas_get_plot (canvas_in ("chromosome"))));

  GtkWidget *page = gtk_widget_get_ancestor (drive_find ("genome"), GTK_TYPE_SCROLLED_WINDOW);
  GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (page));
  gtk_adjustment_set_value (scroll, 400);
  g_assert_cmpfloat (gtk_adjustment_get_value (scroll), ==, 400);
  show ("SIM-TUMOUR", "copy-number");
  drive_expect ("maternal tumour");
  g_assert_cmpfloat (gtk_adjustment_get_value (scroll), ==, 0);
  drive_check_screen ("copy-number-tumour");
}

static void
test_summary_figure (void)
{
  static const char *const expected[][2] = {
    { "SIM-T21", "Dosage of each chromosome" },
    { "SIM-T7", "Dosage of each chromosome" },
    { "SIM-5P", "Copy number along chromosome 5" },
    { "SIM-MATERNAL-DUP", "Copy number along chromosome 21" },
    { "SIM-TUMOUR", "Copy number along the genome" },
    { "SIM-XXY", "FFX against FFY" },
    { "SIM-MATERNAL-X", "FFX against FFY" },
  };
  fixture_open_as ("geneticist");
  for (gsize i = 0; i < G_N_ELEMENTS (expected); i++) {
    show (expected[i][0], "summary");
    drive_expect (expected[i][1]);
  }
}

static void
test_run_and_reference (void)
{
  fixture_open_as ("geneticist");
  drive_action ("win.show-run('DEMO-RUN-7')");
  drive_action ("win.show-page('run-overview')");
  drive_expect ("Scores of the run");
  drive_expect ("Not passed");
  drive_check_screen ("run-overview");

  drive_action ("win.show-page('reference')");
  drive_expect ("Shapiro-Wilk p");
  drive_expect ("Each is cross-validated");
  drive_choose ("Chromosome", "Chromosome 18");
  drive_expect ("Spread of chromosome 18 against depth");
  drive_check_screen ("reference");
}

int
main (int argc, char **argv)
{
  drive_init (&argc, &argv);
  g_test_add_func ("/evidence/chromosomes", test_chromosomes);
  g_test_add_func ("/evidence/pointer-and-keys", test_pointer_and_keys);
  g_test_add_func ("/evidence/large-text", test_large_text);
  g_test_add_func ("/evidence/export", test_export);
  g_test_add_func ("/evidence/fetal-fraction-and-sex", test_fetal_fraction_and_sex);
  g_test_add_func ("/evidence/lock-on-sex", test_lock_on_sex);
  g_test_add_func ("/evidence/copy-number", test_copy_number);
  g_test_add_func ("/evidence/summary-figure", test_summary_figure);
  g_test_add_func ("/evidence/run-and-reference", test_run_and_reference);
  return g_test_run ();
}
