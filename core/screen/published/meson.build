core_sources += files(
  'scores.c',
  'summary.c',
)
