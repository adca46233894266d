/* What every test program shares. */
#pragma once

#include <gio/gio.h>

/* Starts GLib's test framework. */
void test_init (int *argc, char ***argv);

/* A path in a folder that is removed when the current test ends. The test owns the string. */
const char *test_scratch (const char *name);

/* Writes `text` to a scratch file and returns its path. */
const char *test_write (const char *name, const char *text);

/* A path in the folder of other people's data beside the checkout. Where that is absent, marks the test as
 * skipped and returns NULL. The test owns the string. */
const char *test_shared (const char *relative);
