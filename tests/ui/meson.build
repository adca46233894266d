# Each folder adds to ui_tests one file for each test program.
ui_tests = []
foreach folder : ['review', 'evidence', 'counsel', 'validation', 'manage']
  subdir(folder)
endforeach

drive_dep = declare_dependency(
  link_with: static_library('drive', 'harness/display.c', 'harness/drive.c', 'harness/inspect.c',
                            c_args: '-DSCHEMA_DIR="@0@"'.format(schema_dir),
                            dependencies: [test_dep, ui_libraries]),
  link_args: '-Wl,--wrap=ui_native_chooser_show',
  dependencies: [test_dep, ui_dep],
)

foreach source : ui_tests
  name = 'ui-' + import('fs').stem(source)
  test(name, executable(name, source, dependencies: drive_dep), depends: compiled_schema, suite: 'ui',
       env: test_env, protocol: 'tap', timeout: 600)
endforeach
