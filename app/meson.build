subdir('cli')
chorion_cli = executable('chorion-cli', cli_sources, dependencies: core_dep, install: false, build_by_default: false)
