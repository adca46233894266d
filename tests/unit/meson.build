# One program per file, in a folder and a suite named after what it tests.
foreach suite : [
  'base',
  'stats',
  'genome',
  'input',
  'methods',
  'raman',
  'simulate',
  'published',
  'screen',
  'validation',
  'project',
  'plot',
  'report',
  'workflow',
]
  unit_tests = []
  subdir(suite)
  foreach source : unit_tests
    name = suite + '-' + import('fs').stem(source)
    test(name, executable(name, source, dependencies: test_dep), suite: suite, env: test_env, protocol: 'tap', timeout: 300)
  endforeach
endforeach
