/* The parsers that are fuzzed. fuzzer.c gives them to libFuzzer, and replay.c runs them in the test suite. */
#pragma once

#include <gio/gio.h>

typedef struct {
  const char *name;
  /* Says whether the input was accepted. `scratch` is a path that it may write to. */
  gboolean (*run) (GBytes *input, const char *scratch);
  /* A valid input to start from. */
  GBytes *(*seed) (const char *scratch);
} FuzzTarget;

/* Ends with a NULL name. */
extern const FuzzTarget fuzz_targets[];
