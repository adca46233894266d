subdir('cli')
chorion_cli = executable('chorion-cli', cli_sources, dependencies: core_dep, install: false, build_by_default: false)

if get_option('window')
  chorion = executable('chorion', 'window/main.c', dependencies: ui_dep, install: false, build_by_default: false)
endif
