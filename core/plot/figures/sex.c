/* FFY, FFX and PREFACE over the cohort (Raman et al. 2019, figures 3 and 4, and file S1). */
#include "plot/figures/common.h"

#include "methods/raman/densities.h"
#include "screen/names.h"

typedef enum {
  FFY,
  FFX,
  PREFACE,
  N_ESTIMATES
} Estimate;

static const char *const estimate_names[N_ESTIMATES] = { "FFY", "FFX", "PREFACE" };

/* Where each karyotype lies, in fetal fractions. Twins of one sex lie with a single fetus. */
static const struct {
  SexCall sex;
  double at[N_ESTIMATES];
} places[] = {
  { SEX_XX, { 0, 0, 1 } },   { SEX_XY, { 1, 1, 1 } },  { SEX_XX_XY, { 0.5, 0.5, 1 } }, { SEX_X, { 0, 1, 1 } },
  { SEX_XXX, { 0, -1, 1 } }, { SEX_XXY, { 1, 0, 1 } }, { SEX_XYY, { 2, 1, 1 } },
};

typedef enum {
  GROUP_REFERENCE,
  GROUP_NO_CALL,
  GROUP_FEMALE,
  GROUP_MALE,
  GROUP_TWINS,
  GROUP_ANEUPLOID,
  N_GROUPS
} Group;

typedef struct {
  const char *sample_id;
  Group group;
  SexCall sex;
  int fetuses;
  double at[N_ESTIMATES];
} Pregnancy;

static Group
group_of (const PlotCase *past)
{
  if (past->sex == SEX_NO_CALL)
    return GROUP_NO_CALL;
  if (sex_is_aneuploid (past->sex))
    return GROUP_ANEUPLOID;
  return past->sex == SEX_XX ? GROUP_FEMALE : past->sex == SEX_XY ? GROUP_MALE : GROUP_TWINS;
}

/* The past cases and the reference's pregnancies, each once, without the case in hand. */
static GArray *
gather_cohort (const PlotSubject *subject)
{
  GArray *cohort = g_array_new (FALSE, FALSE, sizeof (Pregnancy));
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  if (subject->sample_id)
    g_hash_table_add (seen, (char *) subject->sample_id);

  for (int i = 0; i < cases_length (subject->past); i++) {
    const PlotCase *c = case_at (subject->past, i);
    Pregnancy pregnancy = { c->sample_id, group_of (c), c->sex, c->fetuses, { c->ffy, c->ffx, c->preface } };
    if (g_hash_table_add (seen, c->sample_id))
      g_array_append_val (cohort, pregnancy);
  }
  for (int i = 0; subject->reference && i < subject->reference->n_members; i++) {
    const Member *m = &subject->reference->members[i];
    Pregnancy pregnancy = {
      m->sample_id, GROUP_REFERENCE, SEX_NO_CALL, m->fetuses, { m->ffy, m->ffx, m->preface }
    };
    if (m->state == MEMBER_USED && m->role != ROLE_MALE && g_hash_table_add (seen, m->sample_id))
      g_array_append_val (cohort, pregnancy);
  }
  return cohort;
}

/* Two or three estimates, one on each axis. */
typedef struct {
  Plot *plot;
  const Estimate *shown;
  int n;
  double from[N_ESTIMATES], to[N_ESTIMATES];
} Space;

static PlotMark
space_mark (const Space *space, const double at[N_ESTIMATES], double times)
{
  return (PlotMark){ .x = times * at[space->shown[0]],
                     .y = times * at[space->shown[1]],
                     .z = space->n == 3 ? times * at[space->shown[2]] : 0 };
}

/* The fetal fraction at which a karyotype's line ends, just inside the plot. */
static double
ray_length (const Space *space, const double at[N_ESTIMATES])
{
  double length = space->to[PREFACE];
  for (int a = 0; a < space->n; a++) {
    Estimate e = space->shown[a];
    if (at[e] != 0)
      length = fmin (length, (at[e] > 0 ? space->to[e] : space->from[e]) / at[e]);
  }
  return 0.92 * length;
}

static gboolean
coincide (const Space *space, int a, int b)
{
  PlotMark first = space_mark (space, places[a].at, 1), second = space_mark (space, places[b].at, 1);
  return first.x == second.x && first.y == second.y && first.z == second.z;
}

/* The names of all that lie at a place in this view; NULL if an earlier place has them. */
static char *
place_name (const Space *space, int place)
{
  g_autoptr (GString) name = g_string_new (NULL);
  for (int other = 0; other < (int) G_N_ELEMENTS (places); other++) {
    if (!coincide (space, place, other))
      continue;
    if (other < place)
      return NULL;
    g_string_append_printf (name, "%s%s", name->len ? ", " : "", sex_key (places[other].sex));
  }
  return g_strdup (name->str);
}

static void
add_expected (const Space *space, double fraction)
{
  PlotLayer *rays = plot_add_layer (space->plot, PLOT_RULES, _ ("Expected"), STYLE_GUIDE);
  PlotLayer *here = plot_add_layer (space->plot, PLOT_POINTS, _ ("Expected at this fetal fraction"),
                                    (PlotStyle){ .size = 9, .hollow = TRUE, .opacity = 0.8 });
  PlotLayer *names = plot_add_layer (space->plot, PLOT_LABELS, NULL, (PlotStyle){ 0 });
  for (int p = 0; p < (int) G_N_ELEMENTS (places); p++) {
    g_autofree char *name = place_name (space, p);
    if (!name)
      continue;
    PlotMark end = space_mark (space, places[p].at, ray_length (space, places[p].at));
    PlotMark spot = space_mark (space, places[p].at, fraction);
    end.text = spot.text = name;
    /* Without PREFACE, mixed twins lie on the males' line, and only the fetal fraction sets them apart. */
    gboolean shares_line = places[p].sex == SEX_XX_XY && space->n == 2 && space->shown[0] == FFY;
    if (!shares_line)
      plot_add_mark (rays, end);
    plot_add_mark (names, shares_line ? spot : end);
    if (fraction * 0.92 <= ray_length (space, places[p].at))
      plot_add_mark (here, spot);
  }
}

static void
add_cohort (const Space *space, const PlotSubject *subject)
{
  const struct {
    const char *name;
    PlotStyle style;
  } groups[N_GROUPS] = {
    [GROUP_REFERENCE] = { _ ("Reference"), { PLOT_GREY, PLOT_CIRCLE, .size = 4, .opacity = 0.5 } },
    [GROUP_NO_CALL] = { sex_label (SEX_NO_CALL), { PLOT_GREY, PLOT_CROSS, .size = 5.5 } },
    [GROUP_FEMALE] = { sex_key (SEX_XX), { PLOT_ORANGE, PLOT_CIRCLE, .size = 5, .opacity = 0.55 } },
    [GROUP_MALE] = { sex_key (SEX_XY), { PLOT_BLUE, PLOT_TRIANGLE, .size = 5, .opacity = 0.55 } },
    [GROUP_TWINS] = { _ ("Twins"), { PLOT_GREEN, PLOT_SQUARE, .size = 6, .opacity = 0.85 } },
    [GROUP_ANEUPLOID] = { _ ("Aneuploidy"), { PLOT_RED, PLOT_PLUS, .size = 8 } },
  };
  PlotLayer *layers[N_GROUPS];
  for (Group g = 0; g < N_GROUPS; g++)
    layers[g] = plot_add_layer (space->plot, PLOT_POINTS, groups[g].name, groups[g].style);

  g_autoptr (GArray) cohort = gather_cohort (subject);
  for (guint i = 0; i < cohort->len; i++) {
    const Pregnancy *pregnancy = &g_array_index (cohort, Pregnancy, i);
    PlotMark mark = space_mark (space, pregnancy->at, 1);
    mark.sample_id = pregnancy->sample_id;
    mark.in_reference = pregnancy->group == GROUP_REFERENCE;
    mark.text = mark.in_reference ? NULL : sex_label (pregnancy->sex);
    plot_add_mark (layers[pregnancy->group], mark);
  }
}

static Plot *
plot_estimates (const PlotSubject *subject, const char *title, const Estimate *shown, int n)
{
  const FetalFraction *fraction = &subject->analysis->fetal_fraction;
  const double own[N_ESTIMATES] = { fraction->ffy, fraction->ffx, fraction->preface };
  for (int a = 0; a < n; a++)
    if (isnan (own[shown[a]]))
      return NULL;

  double reach = fraction_reach (subject);
  Space space = {
    plot_new (title), shown, n, { -0.15 * reach, -0.75 * reach, 0 }, { 1.3 * reach, reach, reach }
  };
  for (int a = 0; a < n; a++) {
    Estimate e = shown[a];
    space.from[e] = fmin (space.from[e], 1.15 * own[e]);
    space.to[e] = fmax (space.to[e], 1.15 * own[e]);
    plot_set_axis (space.plot, a,
                   (PlotScale){ estimate_names[e], PLOT_PERCENT, .from = space.from[e], .to = space.to[e],
                                .fixed = TRUE });
    describe_value (space.plot, estimate_names[e], PLOT_PERCENT, own[e]);
  }
  add_cohort (&space, subject);
  add_expected (&space, fraction->used);
  add_subject (space.plot, subject, space_mark (&space, own, 1));
  plot_describe (space.plot, _ ("Result: %s."), sex_label (subject->analysis->sex.call));
  return space.plot;
}

Plot *
plot_sex_pair (const PlotSubject *subject, SexPair pair)
{
  static const Estimate pairs[N_SEX_PAIRS][2] = {
    [SEX_PAIR_FFY_FFX] = { FFY, FFX },
    [SEX_PAIR_PREFACE_FFY] = { PREFACE, FFY },
    [SEX_PAIR_PREFACE_FFX] = { PREFACE, FFX },
  };
  g_autofree char *title =
      g_strdup_printf (_ ("%s against %s"), estimate_names[pairs[pair][1]], estimate_names[pairs[pair][0]]);
  return plot_estimates (subject, title, pairs[pair], 2);
}

Plot *
plot_sex_space (const PlotSubject *subject)
{
  static const Estimate all[] = { FFX, FFY, PREFACE };
  return plot_estimates (subject, _ ("FFX, FFY and PREFACE in three dimensions"), all, 3);
}

static void
add_density_bars (Plot *plot, const PlotSubject *subject, SexDensity density)
{
  g_autoptr (GArray) cohort = gather_cohort (subject);
  g_autofree double *values = g_new (double, cohort->len + 1);
  int n = 0;
  for (guint i = 0; i < cohort->len; i++) {
    const Pregnancy *pregnancy = &g_array_index (cohort, Pregnancy, i);
    const double *at = pregnancy->at;
    if (density == SEX_DENSITY_1)
      values[n++] = density1 (at[FFY], at[FFX], at[PREFACE]);
    else if (density == SEX_DENSITY_2)
      values[n++] = density2 (at[FFY], at[FFX]);
    else if (pregnancy->fetuses == 2)
      values[n++] = twin_ratio (at[FFY], at[PREFACE]);
  }
  plot_add_histogram (plot, values, n, density == SEX_DENSITY_TWIN_RATIO ? _ ("Twins") : _ ("Pregnancies"),
                      (PlotStyle){ .colour = PLOT_BLUE });
}

static void
add_mixture (Plot *plot, const Mixture *mixture, const PlotScale *scale)
{
  const int steps = 400;
  PlotLayer *curve =
      plot_add_layer (plot, PLOT_LINE, _ ("Gaussian fit"), (PlotStyle){ .colour = PLOT_ORANGE });
  for (int i = 0; mixture->n > 0 && i <= steps; i++) {
    double x = scale->from + (scale->to - scale->from) * i / steps;
    plot_add_point (curve, x, mixture_density (mixture, x));
  }
}

/* The paper's cuts between no, one and two males, with each part's name. */
static void
add_sex_cuts (Plot *plot, const char *const names[3])
{
  plot_add_level (plot, PLOT_X, 0.25, _ ("Cut-off"), STYLE_LIMIT);
  plot_add_level (plot, PLOT_X, 0.75, NULL, STYLE_LIMIT);
  PlotLayer *labels = plot_add_layer (plot, PLOT_LABELS, NULL, (PlotStyle){ .opacity = 0.8 });
  const double middles[] = { -0.25, 0.5, 1.25 };
  for (int males = 0; males < 3; males++)
    plot_add_mark (labels, (PlotMark){ middles[males], INFINITY, .text = names[males] });
}

Plot *
plot_sex_density (const PlotSubject *subject, SexDensity density)
{
  const ReferenceSummary *reference = subject->reference;
  const Sex *sex = &subject->analysis->sex;
  const double values[N_SEX_DENSITIES] = { sex->twin_ratio, sex->density1, sex->density2 };
  double own = values[density];
  if (!reference || isnan (own))
    return NULL;

  const char *titles[] = { _ ("Sexes of twins"), _ ("Density 1: fetal sex"),
                           _ ("Density 2: sex aneuploidy") };
  const char *labels[] = { "FFY / PREFACE", "(FFY + FFX) / (2 × PREFACE)", "FFY − FFX" };
  const Mixture *mixtures[] = { &reference->twin_ratio, &reference->density1, &reference->density2 };
  const Mixture *mixture = mixtures[density];
  PlotScale scale = { labels[density], .from = fmin (-0.6, own - 0.1), .to = fmax (1.7, own + 0.1),
                      .fixed = TRUE };
  if (density == SEX_DENSITY_2) {
    scale.format = PLOT_PERCENT;
    scale.to = fmax (mixture->n > 0 ? fabs (mixture->mean[0]) + 5 * mixture->sd[0] : 0.05, 1.15 * fabs (own));
    scale.from = -scale.to;
  }

  Plot *plot = plot_new (titles[density]);
  plot_set_axis (plot, PLOT_X, scale);
  plot_set_axis (plot, PLOT_Y, (PlotScale){ _ ("Density"), .to = 1 });
  add_density_bars (plot, subject, density);
  add_mixture (plot, mixture, &scale);
  plot_add_level (plot, PLOT_X, own, NULL, (PlotStyle){ .size = 1.5 });
  if (density == SEX_DENSITY_TWIN_RATIO)
    add_sex_cuts (plot, (const char *[]){ sex_key (SEX_XX_XX), sex_key (SEX_XX_XY), sex_key (SEX_XY_XY) });
  else if (density == SEX_DENSITY_1)
    add_sex_cuts (plot, (const char *[]){ sex_key (SEX_XX), sex_key (SEX_XX_XY), sex_key (SEX_XY) });
  else if (mixture->n > 0) {
    plot_add_level (plot, PLOT_X, mixture->mean[0] - 3 * mixture->sd[0], _ ("3 SD"), STYLE_LIMIT);
    plot_add_level (plot, PLOT_X, mixture->mean[0] + 3 * mixture->sd[0], NULL, STYLE_LIMIT);
  }
  add_subject (plot, subject, (PlotMark){ own, 0 });
  describe_value (plot, _ ("This sample"), scale.format, own);
  return plot;
}
