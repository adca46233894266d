#include "workflow/demo/cases.h"

#define MB 1000000
#define EVERYTHING "screen_type=genomewide sex_chromosomes=yes"

const DemoCase demo_cases[] = {
  /* Signed. */
  { "SIM-PAST-T21", 1, { .fetal_fraction = 0.12, .fetus = "XX,+21" }, "maternal_age=39", "T21" },
  { "SIM-PAST-T18", 2, { .fetal_fraction = 0.09, .fetus = "XY,+18" }, "maternal_age=41", "T18" },
  { "SIM-PLACENTAL", 2, { .fetal_fraction = 0.11, .fetus = "XX,+13" }, "maternal_age=27", "euploid" },
  { "SIM-AMENDED",
    3,
    { .fetal_fraction = 0.13, .fetus = "XX" },
    "maternal_age=30 gestational_age=12+2",
    "euploid" },
  { "SIM-SIGNED-LOW", 4, { .fetal_fraction = 0.11, .fetus = "XY" }, "maternal_age=36 sex_chromosomes=yes" },
  { "SIM-SIGNED-T21", 4, { .fetal_fraction = 0.1, .fetus = "XY,+21" }, "maternal_age=33" },
  { "SIM-FIRST-DRAW", 4, { .fetal_fraction = 0.012, .fetus = "XY" }, "weight_kg=118 gestational_age=10+2" },

  /* Trisomies, and what resembles them. */
  { "SIM-T21", 5, { .fetal_fraction = 0.11, .fetus = "XY,+21" }, "maternal_age=38" },
  { "SIM-T18", 5, { .fetal_fraction = 0.08, .fetus = "XX,+18" }, "maternal_age=41" },
  { "SIM-T13", 5, { .fetal_fraction = 0.09, .fetus = "XY,+13" }, "maternal_age=29" },
  { "SIM-GREY", 5, { .fetal_fraction = 0.12, .fetus = "XY,+21", .mosaic_share = 0.23 }, "maternal_age=35" },
  { "SIM-MOSAIC", 5, { .fetal_fraction = 0.14, .fetus = "XY,+18", .mosaic_share = 0.4 } },
  { "SIM-MATERNAL-DUP",
    5,
    { .fetal_fraction = 0.1, .maternal_segment = { CHROM_21, 20 * MB, 22 * MB, 1 } },
    "maternal_findings=yes" },
  { "SIM-TWINS", 5, { .fetal_fraction = 0.2, .fetus = "XX", .twin = "XY" }, "sex_chromosomes=yes" },
  { "SIM-TWINS-T21", 5, { .fetal_fraction = 0.17, .fetus = "XY,+21", .twin = "XY" }, "maternal_age=37" },
  { "SIM-REDRAW",
    5,
    { .fetal_fraction = 0.06, .fetus = "XY" },
    "weight_kg=119 gestational_age=11+2",
    .redraw_of = "SIM-FIRST-DRAW" },
  { "SIM-LOW-FF", 5, { .fetal_fraction = 0.012, .fetus = "XY" }, "weight_kg=124" },
  { "SIM-DONOR-EGG", 5, { .fetal_fraction = 0.1 }, "maternal_age=46 donor_age=26" },
  { "SIM-LOW-RISK", 5, { .fetal_fraction = 0.12, .fetus = "XY" }, EVERYTHING },
  { "SIM-SHALLOW", 5, { .fetal_fraction = 0.1, .reads = 6e5 } },

  /* Beyond the common trisomies. */
  { "SIM-22Q11", 6, { .fetal_fraction = 0.18, .fetal_segment = { 21, 18912231, 21465672, -1 } }, EVERYTHING },
  { "SIM-5P",
    6,
    { .fetal_fraction = 0.12, .fetus = "XY", .fetal_segment = { 4, 0, 14 * MB, -1 } },
    EVERYTHING },
  { "SIM-T7", 6, { .fetal_fraction = 0.1, .fetus = "XX,+7" }, EVERYTHING },
  { "SIM-X", 6, { .fetal_fraction = 0.12, .fetus = "X" }, "sex_chromosomes=sca" },
  { "SIM-XXX", 6, { .fetal_fraction = 0.11, .fetus = "XXX" }, "sex_chromosomes=yes" },
  { "SIM-XXY", 6, { .fetal_fraction = 0.13, .fetus = "XXY" }, "sex_chromosomes=yes" },
  { "SIM-XYY", 6, { .fetal_fraction = 0.12, .fetus = "XYY" }, "sex_chromosomes=yes" },
  { "SIM-MATERNAL-X",
    6,
    { .fetal_fraction = 0.08, .maternal_x_loss = 0.3 },
    "maternal_age=44 sex_chromosomes=yes" },
  { "SIM-TUMOUR", 6, { .fetal_fraction = 0.09, .tumour_fraction = 0.12 }, EVERYTHING },
  { "SIM-PROTOCOL", 6, { .fetal_fraction = 0.1, .other_protocol = TRUE } },
  { "SIM-VANISHED", 6, { .fetal_fraction = 0.1 }, "history=vanished_twin" },
  { "SIM-EARLY", 6, { .fetal_fraction = 0.07, .fetus = "XY" }, "gestational_age=9+1" },
  { NULL },
};
