core_sources += files(
  'error.c',
  'i18n.c',
  'job.c',
  'record.c',
  'resource.c',
)

# The translations, compiled in for language_use().
catalogues = []
catalogue_files = ''
foreach language : import('fs').read('../../po/LINGUAS').split()
  catalogues += custom_target(
    input: '../../po' / language + '.po',
    output: language + '.mo',
    command: [find_program('msgfmt'), '--check-format', '--output-file=@OUTPUT@', '@INPUT@'],
  )
  catalogue_files += '<file alias="@0@">@0@.mo</file>'.format(language)
endforeach
core_sources += gnome.compile_resources(
  'catalogues',
  configure_file(
    input: '../../po/catalogues.gresource.xml.in',
    output: 'catalogues.gresource.xml',
    configuration: {'FILES': catalogue_files},
  ),
  c_name: 'catalogues',
  dependencies: catalogues,
)
