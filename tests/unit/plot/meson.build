unit_tests += files(
  'core.c',
  'figures.c',
)
