core_sources += files(
)

subdir('raman')
