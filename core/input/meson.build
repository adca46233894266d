core_sources += files(
  'clinical.c',
  'counts-pack.c',
  'counts.c',
)
