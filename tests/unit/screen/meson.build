unit_tests += files(
  'calls.c',
  'fractions.c',
  'references.c',
  'risks.c',
)
