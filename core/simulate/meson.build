core_sources += files(
  'lab.c',
  'sample.c',
  'spike.c',
)
