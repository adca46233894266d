ui_sources += files(
  'page.c',
  'pages.c',
  'table-card.c',
)
ui_sources += gnome.compile_resources('validation-resources', 'validation.gresource.xml', c_name: 'validation')
