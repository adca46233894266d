ui_sources += files(
  'canvas.c',
  'case-page.c',
  'chromosomes-page.c',
  'copy-number-page.c',
  'facts.c',
  'fetal-page.c',
  'figure.c',
  'member-dialog.c',
  'members-table.c',
  'pages.c',
  'quality-page.c',
  'reference-page.c',
  'reference-view.c',
  'run-page.c',
)
ui_sources += gnome.compile_resources('evidence-resources', 'evidence.gresource.xml', c_name: 'evidence')
