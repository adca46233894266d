core_sources += files(
)

subdir('validation')
