core_sources += files(
  'cases.c',
  'demo.c',
  'samples.c',
)
