unit_tests += files(
  'published.c',
)
