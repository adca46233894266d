unit_tests += files(
  'held-out.c',
)
