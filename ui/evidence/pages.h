/* The pages of evidence, each in the file of its name. */
#pragma once

#include <adwaita.h>

GtkWidget *ui_chromosomes_page_new (void);
GtkWidget *ui_quality_page_new (void);
GtkWidget *ui_fetal_page_new (void);
GtkWidget *ui_copy_number_page_new (void);
GtkWidget *ui_run_page_new (void);
GtkWidget *ui_reference_page_new (void);
