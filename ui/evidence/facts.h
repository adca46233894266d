/* The small parts that the pages of evidence share. A fact is a named value in a GtkGrid: its function takes
 * over `value`, and shows a dash for NULL. */
#pragma once

#include "ui/badge.h"

/* A row: the name, the value, and a remark that it also takes over, which may be NULL. */
void ui_fact_row (GtkWidget *grid, const char *name, char *value, char *remark);

/* A column, with the name over the value. Returns the value's label. */
GtkWidget *ui_fact_column (GtkWidget *grid, const char *name, char *value);

/* The same with the value on a badge. */
void ui_fact_badge (GtkWidget *grid, const char *name, char *value, UiTone tone);

/* Takes over `text`, and hides the label if that is NULL. */
void ui_set_sentence (GtkLabel *label, char *text);

/* "10.2% ± 0.4%"; the value alone if `sd` is NAN. */
char *ui_estimate_text (double value, double sd, int decimals);

/* The same for the fetal fraction, or that it was not measured. */
char *ui_fetal_fraction_text (const Analysis *analysis);

/* Why the fetal fraction is absent, or is not printed. NULL if it is neither. */
const char *ui_fetal_fraction_note (const Analysis *analysis);

/* A list of the first `n` chromosomes' names, "Chromosome 1" and so on, for a GtkDropDown. */
void ui_list_chromosomes (GtkDropDown *choice, int n);

/* Selects `position`. FALSE if it was selected already, so that no handler ran. */
gboolean ui_choose_anew (GtkDropDown *choice, int position);

/* "12.5%", going no further out than "< 0.1%" and "> 99.9%". */
char *ui_probability_text (double probability);

/* A badge that keeps its own size in a grid's cell. */
GtkWidget *ui_badge_cell (UiTone tone, const char *text);

/* Text that activates an action when clicked: with `target`, or with the sample's ID. */
GtkWidget *ui_link (const char *text, const char *action, GVariant *target);
GtkWidget *ui_sample_link (const char *sample_id, const char *action);
