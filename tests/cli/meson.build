cohort_dep = declare_dependency(
  link_with: static_library('cohort', 'cohort.c', dependencies: core_dep),
  dependencies: test_dep,
)
shell_library = static_library('shell', 'shell.c', dependencies: test_dep)

# These take longest, so they start first.
foreach name : ['shared-data', 'counting', 'faults', 'manual', 'whole-path']
  test(
    'cli-' + name,
    executable('cli-' + name, name + '.c', link_with: shell_library, dependencies: cohort_dep),
    depends: chorion_cli,
    suite: 'cli',
    env: test_env,
    protocol: 'tap',
    priority: 1,
    timeout: 900,
  )
endforeach
