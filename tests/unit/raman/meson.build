unit_tests += files(
  'estimators.c',
)
