/* What a plot holds. Private to the plot core. */
#pragma once

#include "plot/axis.h"

struct PlotLayer {
  Plot *plot;
  PlotKind kind;
  const char *legend;
  PlotStyle style;
  GArray *marks; /* of PlotMark */
  int n_complete;
};

/* How a three-dimensional plot is seen. Angles are in radians. */
typedef struct {
  double yaw, pitch, zoom;
} Camera;

#define CAMERA_HOME ((Camera){ .yaw = -0.62, .pitch = 0.36, .zoom = 1 })

struct Plot {
  GStringChunk *strings;
  const char *title;
  GString *sentences;
  Axis axes[N_PLOT_AXES];
  GPtrArray *layers;
  Camera camera;
  gboolean solid;        /* three-dimensional */
  gboolean has_strip;    /* room is kept under the marks */
  gboolean square_units; /* one unit is as wide as it is tall */
};

static inline const PlotLayer *
plot_layer (const Plot *plot, guint index)
{
  return g_ptr_array_index (plot->layers, index);
}

static inline const PlotMark *
layer_mark (const PlotLayer *layer, guint index)
{
  return &g_array_index (layer->marks, PlotMark, index);
}

/* Whether the mark has every number that its layer needs. */
gboolean mark_is_complete (const PlotLayer *layer, const PlotMark *mark);
