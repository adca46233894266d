/* One of a validation's tables, on a card under its title. */
#pragma once

#include "report/validation/tables.h"

#include <adwaita.h>

GtkWidget *ui_validation_table_card (const ValidationTable *table);
