unit_tests += files(
  'genome.c',
)
