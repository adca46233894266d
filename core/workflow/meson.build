core_sources += files(
)

subdir('demo')
