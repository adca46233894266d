core_sources += files(
  'pdf.c',
  'tables.c',
)
