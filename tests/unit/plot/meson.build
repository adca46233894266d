unit_tests += files(
  'core.c',
)
