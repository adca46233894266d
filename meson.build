project(
  'chorion', 'c',
  version: '0.2.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu17', 'warning_level=2', 'buildtype=release'],
)

cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')

app_id = 'org.chorion.Chorion'

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="chorion"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-Wno-unused-parameter',
  '-Wno-missing-field-initializers',
  '-Wshadow',
  '-Wformat=2',
  '-Wno-format-nonliteral',
  '-Wmissing-prototypes',
  '-Wvla',
  '-fno-math-errno',
  language: 'c',
)

config = configuration_data()
config.set_quoted('APP_ID', app_id)
config.set_quoted('CHORION_VERSION', meson.project_version())
config.set_quoted('GETTEXT_PACKAGE', 'chorion')
config.set_quoted('LOCALEDIR', get_option('prefix') / get_option('localedir'))
configure_file(output: 'config.h', configuration: config)

core_libraries = [
  cc.find_library('m'),
  cc.find_library('csv'),
  cc.find_library('svm'),
  dependency('threads'),
]
foreach name : [
  'gio-2.0',
  'gio-unix-2.0',
  'htslib',
  'json-glib-1.0',
  'lapacke',
  'libRmath',
  'libarchive',
  'libcrypto',
  'libdeflate',
  'libisal',
  'libqpdf',
  'libxml-2.0',
  'openblas',
  'pangocairo',
  'sqlite3',
]
  core_libraries += dependency(name, include_type: 'system')
endforeach

subdir('resources')
subdir('core')
subdir('data')
subdir('po')
if get_option('window')
  subdir('ui')
endif
subdir('app')
if get_option('tests')
  subdir('tests')
endif
