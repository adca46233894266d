support_sources = files(
  'support.c',
)

test_includes = include_directories('..')
test_dep = declare_dependency(
  link_with: static_library('support', support_sources, include_directories: test_includes, dependencies: core_dep),
  include_directories: test_includes,
  dependencies: core_dep,
)
