ui_sources += files(
  'pages.c',
)
