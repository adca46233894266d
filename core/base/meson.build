core_sources += files(
  'error.c',
  'job.c',
  'record.c',
  'resource.c',
)
