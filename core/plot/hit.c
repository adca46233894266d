/* What is under the pointer, or next for the keyboard. */
#include "plot/frame.h"
#include "plot/view.h"

/* Pixels beyond a mark's edge within which it is picked. */
#define REACH 7

typedef struct {
  const PlotLayer *layer;
  const PlotMark *mark;
  Spot spot;
  double distance;
} Pick;

void
plot_hit_clear (PlotHit *hit)
{
  g_clear_pointer (&hit->tooltip, g_free);
}

static void
append_line (GString *text, const char *line)
{
  if (line)
    g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", line);
}

static void
append_coordinates (GString *text, const Plot *plot, const PlotMark *mark)
{
  const double values[N_PLOT_AXES] = { mark->x, mark->y, mark->z };
  for (int a = 0; a < (plot->solid ? 3 : 2); a++) {
    const Axis *axis = &plot->axes[a];
    if (axis->scale.format == PLOT_HIDDEN)
      continue;
    g_autofree char *value = axis_value_text (axis, values[a]);
    if (g_strcmp0 (value, mark->sample_id) == 0)
      continue;
    g_autofree char *line = axis->scale.label ? g_strdup_printf ("%s: %s", axis->scale.label, value) : NULL;
    append_line (text, line ? line : value);
  }
}

static void
fill_hit (const Frame *frame, const Pick *pick, PlotHit *hit)
{
  gboolean is_point = pick->layer->kind == PLOT_POINTS;
  GString *text = g_string_new (NULL);
  append_line (text, pick->mark->sample_id);
  append_line (text, pick->mark->text ? pick->mark->text : pick->layer->legend);
  if (is_point)
    append_coordinates (text, frame->plot, pick->mark);

  double scale = theme_scale (frame->pen.theme);
  *hit = (PlotHit){
    g_string_free (text, FALSE), pick->mark->sample_id, pick->spot.x * scale, pick->spot.y * scale, is_point,
    pick->mark->in_reference
  };
}

static Spot
nearest_on_rule (const Spot ends[2], Spot pointer)
{
  Spot run = { ends[1].x - ends[0].x, ends[1].y - ends[0].y };
  double along = ((pointer.x - ends[0].x) * run.x + (pointer.y - ends[0].y) * run.y) /
                 fmax (run.x * run.x + run.y * run.y, 1e-9);
  along = CLAMP (along, 0, 1);
  return (Spot){ ends[0].x + along * run.x, ends[0].y + along * run.y };
}

/* Fills in where the mark is and how far from the pointer; FALSE if it cannot be picked. A box is as far as a
 * mark can be, and a thin rule nearly so, so that a point on either wins. */
static gboolean
measure (const Frame *frame, Spot pointer, Pick *pick)
{
  PlotKind kind = pick->layer->kind;
  double size = pick->layer->style.size;
  Spot ends[2], beyond;
  Box box;

  if (kind == PLOT_POINTS) {
    if (!frame_point (frame, pick->mark, &pick->spot, &beyond) ||
        fabs (pick->spot.x - pointer.x) > REACH + size)
      return FALSE;
    pick->distance = hypot (pick->spot.x - pointer.x, pick->spot.y - pointer.y) - size / 2;
    return pick->distance <= REACH;
  }
  if (!pick->mark->text)
    return FALSE;
  if ((kind == PLOT_RULES || kind == PLOT_ERROR_BARS) && frame_rule (frame, pick->mark, ends)) {
    pick->spot = nearest_on_rule (ends, pointer);
    pick->distance = size >= 3 ? -size : REACH + 1;
    return hypot (pick->spot.x - pointer.x, pick->spot.y - pointer.y) <= size / 2 + 3;
  }
  pick->spot = pointer;
  pick->distance = REACH + 2;
  return (kind == PLOT_BOXES || kind == PLOT_STRIP) && frame_box (frame, pick->layer, pick->mark, &box) &&
         box_holds (&box, pointer);
}

gboolean
plot_hit (const Plot *plot, const PlotCanvas *canvas, double x, double y, PlotHit *hit)
{
  g_auto (Frame) frame = { 0 };
  frame_init (&frame, plot, NULL, canvas->width, canvas->height, canvas->theme);
  Spot pointer = { x / theme_scale (canvas->theme), y / theme_scale (canvas->theme) };

  Pick best = { .distance = INFINITY };
  for (guint l = 0; l < plot->layers->len; l++) {
    const PlotLayer *layer = plot_layer (plot, l);
    for (guint i = 0; i < layer->marks->len; i++) {
      Pick pick = { .layer = layer, .mark = layer_mark (layer, i) };
      if (measure (&frame, pointer, &pick) && pick.distance <= best.distance)
        best = pick;
    }
  }
  if (best.mark)
    fill_hit (&frame, &best, hit);
  return best.mark != NULL;
}

int
plot_range_at (const Plot *plot, const PlotCanvas *canvas, double x, double y)
{
  g_auto (Frame) frame = { 0 };
  frame_init (&frame, plot, NULL, canvas->width, canvas->height, canvas->theme);
  Spot pointer = { x / theme_scale (canvas->theme), y / theme_scale (canvas->theme) };
  const GArray *names = plot->axes[PLOT_X].names;
  for (guint i = 0; i < names->len && pointer.y >= frame.area.top; i++) {
    Span span;
    if (frame_name (&frame, PLOT_X, &g_array_index (names, AxisName, i), &span) && pointer.x >= span.from &&
        pointer.x < span.to)
      return (int) i;
  }
  return -1;
}

gboolean
plot_next_sample (const Plot *plot, const PlotCanvas *canvas, int step, int *cursor, PlotHit *hit)
{
  g_auto (Frame) frame = { 0 };
  frame_init (&frame, plot, NULL, canvas->width, canvas->height, canvas->theme);

  g_autoptr (GArray) picks = g_array_new (FALSE, FALSE, sizeof (Pick));
  for (guint l = plot->layers->len; l > 0; l--) {
    const PlotLayer *layer = plot_layer (plot, l - 1);
    for (guint i = 0; layer->kind == PLOT_POINTS && i < layer->marks->len; i++) {
      Pick pick = { .layer = layer, .mark = layer_mark (layer, i) };
      Spot beyond;
      if (pick.mark->sample_id && frame_point (&frame, pick.mark, &pick.spot, &beyond))
        g_array_append_val (picks, pick);
    }
  }
  int n = (int) picks->len;
  if (n == 0)
    return FALSE;
  *cursor = *cursor < 0 ? (step > 0 ? 0 : n - 1) : ((*cursor + step) % n + n) % n;
  fill_hit (&frame, &g_array_index (picks, Pick, *cursor), hit);
  return TRUE;
}
