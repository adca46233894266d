unit_tests += files(
  'simulate.c',
)
