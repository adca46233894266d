core_sources += files(
  'analysis.c',
  'names.c',
  'profile.c',
  'risk.c',
  'settings.c',
)

subdir('published')
subdir('validation')
