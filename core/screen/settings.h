/* The choices behind a reference, as given to `--set KEY=VALUE`. */
#pragma once

#include "base/record.h"
#include "methods/johansson.h"

typedef struct {
  JohanssonOptions johansson;
  int seed;
} Settings;

Settings settings_default (void);

/* Applies "KEY=VALUE". An unknown key or value is a CHORION_ERROR_USAGE that lists the valid ones. */
gboolean settings_set (Settings *settings, const char *assignment, GError **error);

/* Every assignment, separated by spaces. */
char *settings_to_string (const Settings *settings);
void settings_describe (Record *record, Settings *settings);
