test_env = environment({
  'CHORION_SHARED': meson.project_source_root() / '..' / 'shared',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_DEBUG': 'fatal-criticals',
  'GIO_USE_VFS': 'local',
  'GSETTINGS_BACKEND': 'memory',
  'XDG_CACHE_HOME': meson.current_build_dir() / 'home' / 'cache',
  'XDG_CONFIG_HOME': meson.current_build_dir() / 'home' / 'config',
  'XDG_DATA_HOME': meson.current_build_dir() / 'home' / 'data',
  'G_SLICE': 'always-malloc',
  'LC_ALL': 'C.UTF-8',
  'REF_PATH': meson.current_build_dir() / 'no-references',
  'ASAN_OPTIONS': 'handle_sigtrap=1', # a fatal GLib message then prints its stack
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'support' / 'leaks.supp',
})

subdir('support')
subdir('unit')
subdir('fuzz')
subdir('cli')
if get_option('window')
  subdir('ui')
endif
subdir('bench')
