executable(
  'bench-numerics', 'numerics.c',
  c_args: '-DR_SCRIPT="@0@"'.format(meson.current_source_dir() / 'numerics.R'),
  dependencies: core_dep,
)
