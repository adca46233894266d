/* From an empty window to a first signed run, following only what the window says. */
#include "input/count-file.h"
#include "simulate/simulate.h"
#include "ui/harness/drive.h"

#define N_CONTROLS 24
#define PASSWORD "a long password"
#define ODD_NAME "<b>O'Brien</b> & =1+1 Featherstonehaugh-Cholmondeley, María de los Ángeles"

static void
write_sample (const SimLab *lab, const char *file, SimSample sample)
{
  g_autoptr (Counts) counts = sim_sample (lab, &sample);
  g_assert_true (counts_write (counts, test_scratch (file), NULL));
}

static void
write_cohort (gboolean with_gc)
{
  g_autoptr (SimLab) lab = sim_lab_new (
      &(SimLabOptions){ .grid = grid_make (BUILD_GRCH37, 2000000), .seed = 3, .read_gc = with_gc });
  for (int i = 0; i < N_CONTROLS; i++) {
    g_autofree char *file = g_strdup_printf ("controls/C%02d.tsv", i);
    write_sample (lab, file, sim_typical (i, 8e6));
  }
  write_sample (lab, "a.tsv",
                (SimSample){ .seed = 101, .reads = 8e6, .fetal_fraction = 0.14, .fetus = "XY" });
  write_sample (lab, "b.tsv",
                (SimSample){ .seed = 102, .reads = 8e6, .fetal_fraction = 0.14, .fetus = "XY,+21" });
  write_sample (lab, "water.tsv", (SimSample){ .seed = 103, .kind = SIM_NO_TEMPLATE, .reads = 2e6 });
  test_write ("run.csv",
              "sample_id;file;role;run;lot;patient_id;patient_name;maternal_age;gestational_age;fetuses\n"
              "A;a.tsv;case;R1;L7;P1;" ODD_NAME ";31;12+3;1\n"
              "B;b.tsv;case;R1;L7;P2;مريم عبد الله;38;11+0;1\n"
              "Gone;gone.tsv;case;R1;L7;P3;Made Up;30;12+0;1\n"
              "Water;water.tsv;ntc;R1;L7;;;;;\n");
}

static void
add_user (const char *button, const char *login)
{
  drive_click (button);
  drive_type ("Full name, as reports will print it", "Made-Up User");
  drive_type ("Login", login);
  drive_type ("New password", PASSWORD);
  drive_type ("New password again", PASSWORD "!");
  drive_click ("Add");
  drive_expect ("differ");
  drive_type ("New password again", PASSWORD);
  drive_click ("Add");
}

static void
build_reference (void)
{
  drive_check_screen ("setup");
  g_assert_false (drive_has ("Build…"));
  drive_drop (test_scratch ("controls"));
  drive_expect ("Control: 24");
  drive_choose ("Role of files with no sheet", "Case");
  drive_expect ("Case: 24");
  drive_click ("Cancel");
  drive_answer_chooser (test_scratch ("controls"), NULL);
  drive_click ("Add Controls…");
  drive_click ("Import");
  drive_expect ("So far: 24");
  drive_click ("Build…");
  drive_click ("Change the settings of Z, NCV and RBZ");
  drive_check_screen ("train");
  drive_click ("Build");
  drive_expect ("Built reference 1");
}

static void
add_cases (void)
{
  drive_answer_chooser (test_scratch ("run.csv"), NULL);
  drive_click ("Add Cases…");
  drive_expect (ODD_NAME);
  drive_expect ("gone.tsv");
  g_assert_false (drive_shows ("Role of files with no sheet"));
  drive_check_screen ("import");
  drive_keys ("Return");
  drive_expect ("Imported 3 samples");
  drive_check_screen ("import-problems");
  drive_click ("Close");
}

static void
clear_hold_ups (void)
{
  drive_click ("R1");
  drive_expect ("This run is held");
  drive_expect ("High risk");
  drive_check_screen ("held-run");
  drive_click ("Sign Low-Risk Cases…");
  drive_expect ("release it first");
  drive_click ("Release…");
  drive_type ("Why its results can be trusted", "The water was spiked on purpose");
  drive_click ("Release");
  g_assert_false (drive_shows ("This run is held"));
  drive_click ("Accept Lot…");
  drive_type ("How it was checked", "Side by side with the last");
  drive_click ("Accept");
  g_assert_false (drive_shows ("Reagent lot L7"));
}

static void
test_first_run (void)
{
  write_cohort (TRUE);
  drive_open (NULL);
  drive_check_screen ("welcome");
  drive_answer_chooser (test_scratch ("run.csv"), NULL);
  drive_click ("Open Project…");
  drive_expect ("Could Not Open the Project");
  drive_click ("Close");
  drive_answer_chooser (test_scratch ("Our Laboratory"), NULL);
  drive_click ("New Project…");

  build_reference ();
  add_cases ();
  add_user ("Add Manager…", "boss");
  add_user ("Add Geneticist…", "doctor");
  drive_click ("Approve…");
  drive_click ("Approve");
  g_assert_false (drive_has ("Approve…"));

  drive_action ("main.close");
  drive_check_screen ("recent");
  drive_click ("Our Laboratory");
  drive_sign_in ("doctor", PASSWORD);
  g_assert_false (drive_has ("Get Started"));
  clear_hold_ups ();
  drive_open_row ("A");
  drive_expect (ODD_NAME);
  drive_check_screen ("long-name");
  drive_action ("main.about");
  drive_check_screen ("about");
}

static void
test_tables_without_gc (void)
{
  write_cohort (FALSE);
  drive_open (NULL);
  drive_answer_chooser (test_scratch ("No GC.chorion"), NULL);
  drive_click ("New Project…");
  drive_answer_chooser (test_scratch ("controls"), NULL);
  drive_click ("Add Controls…");
  drive_click ("Import");
  drive_click ("Build…");
  drive_click ("Build");
  drive_expect ("It was built without GC correction");
  g_assert_true (drive_has ("Genome…"));
}

int
main (int argc, char **argv)
{
  drive_init (&argc, &argv);
  g_test_add_func ("/newcomer/first-run", test_first_run);
  g_test_add_func ("/newcomer/tables-without-gc", test_tables_without_gc);
  return g_test_run ();
}
