unit_tests += files(
  'record.c',
)
