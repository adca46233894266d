ui_sources = files(
  'badge.c',
  'choose.c',
  'commands.c',
  'context.c',
  'form.c',
  'native-chooser.c',
  'notice.c',
  'pages.c',
  'pdf-view.c',
  'progress.c',
  'table.c',
  'task.c',
  'watch.c',
  'widgets.c',
  'window.c',
)
ui_sources += gnome.compile_resources('shell-resources', 'shell.gresource.xml', c_name: 'shell',
                                      source_dir: ['.', '../resources/ui', '../data/icons'])

# Each folder adds its sources, and any resources of its own, to ui_sources.
foreach folder : ['shell', 'review', 'evidence', 'counsel', 'validation', 'manage']
  subdir(folder)
endforeach

ui_libraries = [
  core_dep,
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  dependency('poppler-glib', include_type: 'system'),
  declare_dependency(compile_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  ]),
]

# Linked whole, since nothing refers to the resources by name.
ui_dep = declare_dependency(
  link_whole: static_library('chorion-ui', ui_sources, dependencies: ui_libraries),
  dependencies: ui_libraries,
)

schema = files('..' / 'data' / app_id + '.gschema.xml')
install_data(schema, install_dir: get_option('datadir') / 'glib-2.0' / 'schemas')
gnome.post_install(glib_compile_schemas: true)

# So that the window runs from the build folder too.
schema_dir = meson.current_build_dir()
compiled_schema = custom_target(
  input: schema,
  output: 'gschemas.compiled',
  command: ['glib-compile-schemas', '--strict', '--targetdir', schema_dir, meson.project_source_root() / 'data'],
  build_by_default: true,
)
