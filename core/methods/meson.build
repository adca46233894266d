core_sources += files(
  'maternal-cnv.c',
)

subdir('raman')
