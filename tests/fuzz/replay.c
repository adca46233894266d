/* Each target accepts its seed, and survives damage to it and whatever the fuzzer has found (finds/TARGET/).
 */
#include "fuzz/targets.h"
#include "support/support.h"

#define N_DAMAGED 20

static void
replay_finds (const FuzzTarget *target)
{
  const char *folder = g_test_get_filename (G_TEST_DIST, "fuzz", "finds", target->name, NULL);
  g_autoptr (GDir) finds = g_dir_open (folder, 0, NULL);
  for (const char *name; finds && (name = g_dir_read_name (finds));) {
    g_autoptr (GFile) file = g_file_new_build_filename (folder, name, NULL);
    g_autoptr (GBytes) input = g_file_load_bytes (file, NULL, NULL, NULL);
    g_test_message ("%s", name);
    target->run (input, test_scratch ("input"));
  }
}

static void
test_target (gconstpointer data)
{
  const FuzzTarget *target = data;
  const char *scratch = test_scratch ("input");
  g_autoptr (GBytes) seed = target->seed (scratch);
  g_assert_true (target->run (seed, scratch));
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  for (int i = 0; i < N_DAMAGED; i++) {
    GByteArray *bytes = g_bytes_unref_to_array (g_bytes_ref (seed));
    int at = g_rand_int_range (random, 0, (int) bytes->len);
    bytes->data[at] = g_rand_int (random);
    g_autoptr (GBytes) damaged =
        g_byte_array_free_to_bytes (g_byte_array_set_size (bytes, i % 4 ? bytes->len : (guint) at));
    target->run (damaged, scratch);
  }
  replay_finds (target);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  for (const FuzzTarget *target = fuzz_targets; target->name; target++) {
    g_autofree char *path = g_strconcat ("/fuzz/", target->name, NULL);
    g_test_add_data_func (path, target, test_target);
  }
  return g_test_run ();
}
