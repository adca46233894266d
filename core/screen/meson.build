core_sources += files(
  'analyse.c',
  'analysis.c',
  'explain.c',
  'names.c',
  'profile.c',
  'reference.c',
  'risk.c',
  'settings.c',
)

subdir('combined')
subdir('published')
subdir('validation')
