# Each folder adds to ui_tests one file for each test program.
ui_tests = []
foreach folder : ['review', 'evidence', 'counsel', 'validation', 'manage']
  subdir(folder)
endforeach

make_demo = executable('make-demo', 'harness/make-demo.c', dependencies: core_dep, build_by_default: false)
small_demo = custom_target(output: 'demo.chorion', command: [make_demo, '@OUTPUT@'], env: test_env)

drive_sources = files('harness/display.c', 'harness/drive.c', 'harness/fixture.c', 'harness/inspect.c')
drive_paths = ['-DSCHEMA_DIR="@0@"'.format(schema_dir), '-DDEMO_PROJECT="@0@"'.format(small_demo.full_path())]
drive_dep = declare_dependency(
  link_with: static_library('drive', drive_sources, c_args: drive_paths, dependencies: [test_dep, ui_libraries]),
  link_args: '-Wl,--wrap=ui_native_chooser_show,--wrap=g_get_real_time',
  dependencies: [test_dep, ui_dep],
)

foreach source : ui_tests
  name = 'ui-' + import('fs').stem(source)
  test(name, executable(name, source, dependencies: drive_dep), depends: [compiled_schema, small_demo],
       suite: 'ui', env: test_env, protocol: 'tap', timeout: 600)
endforeach

run_target(
  'screenshots',
  command: [executable('take-screenshots', 'screenshots.c', dependencies: drive_dep, build_by_default: false),
            meson.project_source_root() / 'docs' / 'images'],
  depends: compiled_schema,
  env: test_env,
)
