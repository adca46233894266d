#include "plot/cases.h"

static void
plot_case_clear (gpointer data)
{
  g_free (((PlotCase *) data)->sample_id);
}

GArray *
plot_cases_new (void)
{
  GArray *cases = g_array_new (FALSE, TRUE, sizeof (PlotCase));
  g_array_set_clear_func (cases, plot_case_clear);
  return cases;
}
