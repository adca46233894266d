cohort_dep = declare_dependency(
  link_with: static_library('cohort', 'cohort.c', dependencies: core_dep),
  dependencies: test_dep,
)
shell_library = static_library('shell', 'shell.c', dependencies: test_dep)

# The suite `shared-data` reads other people's data from ../shared, and runs only when it is asked for.
add_test_setup('default', exclude_suites: ['shared-data'], is_default: true)

# These take longest, so they start first.
foreach name, suite : {
  'counting': 'cli',
  'faults': 'cli',
  'manual': 'cli',
  'whole-path': 'cli',
  'shared-data': 'shared-data',
}
  test(
    'cli-' + name,
    executable('cli-' + name, name + '.c', link_with: shell_library, dependencies: cohort_dep),
    depends: chorion_cli,
    suite: suite,
    env: test_env,
    protocol: 'tap',
    priority: 1,
    timeout: 900,
  )
endforeach
