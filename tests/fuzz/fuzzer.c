/* libFuzzer's entry points. FUZZ_TARGET names the target, whose seed is put in ./corpus; without it, the
 * targets are listed. */
#include <stdio.h>

#include "fuzz/targets.h"
#include "unit/input/fixtures.h"

int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

static const FuzzTarget *target = fuzz_targets;

int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  const char *name = g_getenv ("FUZZ_TARGET");
  for (; target->name && g_strcmp0 (target->name, name) != 0; target++)
    if (!name)
      puts (target->name);
  if (!target->name)
    exit (name ? EXIT_FAILURE : EXIT_SUCCESS);
  g_autoptr (GBytes) seed = target->seed ("scratch/input");
  fixture_write ("corpus/seed", seed);
  return 0;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) input = g_bytes_new (data, size);
  target->run (input, "scratch/input");
  return 0;
}
