unit_tests += files(
  'signatures.c',
)
