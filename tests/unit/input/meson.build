input_fixtures = static_library('input-fixtures', 'fixtures.c', dependencies: test_dep)
foreach part : ['alignments', 'limits', 'sheets', 'tables']
  name = 'input-' + part
  program = executable(name, part + '.c', link_with: input_fixtures, dependencies: test_dep)
  test(name, program, suite: 'input', env: test_env, protocol: 'tap', timeout: 300)
endforeach

test(
  'input-scripts',
  executable('input-scripts', 'scripts.c', '../../cli/cohort.c', '../../cli/shell.c', dependencies: test_dep),
  depends: chorion_cli,
  suite: 'input',
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)
