core_sources += files(
  'classifiers.c',
  'fit.c',
  'published.c',
  'scores.c',
  'summary.c',
)
