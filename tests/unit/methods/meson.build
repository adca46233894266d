unit_tests += files(
  'nipter.c',
  'steps.c',
)
