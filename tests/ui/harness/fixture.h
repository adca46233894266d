/* Projects for tests of the window. */
#pragma once

#include "workflow/demo/demo.h"

/* A scratch copy of the small demo, which the build makes once. The test owns the string. */
const char *fixture_demo (void);

/* Opens the window on such a copy, signed in as "geneticist", "counsellor" or "manager". Returns its path. */
const char *fixture_open_as (const char *login);

/* A second session on a project, as another process would have. It closes when the test ends. */
Session *fixture_session (const char *project, const char *login);
