unit_tests += files(
  'against-r.c',
  'properties.c',
)
