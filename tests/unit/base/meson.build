unit_tests += files(
  'record.c',
  'scratch.c',
)
