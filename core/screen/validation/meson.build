core_sources += files(
  'comparators.c',
  'corrections.c',
  'performance.c',
  'result.c',
  'trial.c',
  'validation.c',
)
