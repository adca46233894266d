core_sources += files(
)

subdir('demo')
subdir('validation')
