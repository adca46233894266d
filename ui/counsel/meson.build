ui_sources += files(
  'finding-card.c',
  'follow-up-page.c',
  'handout.c',
  'pages.c',
  'results-page.c',
  'what-if.c',
)
ui_sources += gnome.compile_resources('counsel-resources', 'counsel.gresource.xml', c_name: 'counsel')
