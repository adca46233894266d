benchmarks = [chorion_cli, executable('bench-generate', 'generate.c', dependencies: cohort_dep)]
benchmarks += executable(
  'bench-numerics', 'numerics.c',
  c_args: '-DR_SCRIPT="@0@"'.format(meson.current_source_dir() / 'numerics.R'),
  dependencies: core_dep,
)

if get_option('window')
  benchmarks += [executable('bench-window', 'window.c', dependencies: drive_dep), compiled_schema]
endif

alias_target('benchmarks', benchmarks)
