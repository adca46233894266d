# The layers, lowest first. Each may include only those before it; tools/check_layers.py reads this list.
layers = ['base', 'stats', 'genome', 'input', 'methods', 'simulate', 'screen', 'project', 'plot', 'report', 'workflow']

core_sources = [core_resources]
foreach layer : layers
  subdir(layer)
endforeach

core_includes = include_directories('.', '..')
core_dep = declare_dependency(
  link_with: static_library('chorion', core_sources, include_directories: core_includes, dependencies: core_libraries),
  include_directories: core_includes,
  dependencies: core_libraries,
)
