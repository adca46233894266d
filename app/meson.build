subdir('cli')
chorion_cli = executable('chorion-cli', cli_sources, dependencies: core_dep, install: true)
custom_target(
  output: 'chorion-cli.1',
  command: [chorion_cli, '--manual'],
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)

if get_option('window')
  chorion = executable('chorion', 'window/main.c', dependencies: ui_dep, install: true)
endif
