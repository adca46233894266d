core_sources += files(
)

subdir('published')

subdir('validation')
