unit_tests += files(
  'calls.c',
  'references.c',
  'risks.c',
)
