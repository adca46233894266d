unit_tests += files(
)

# One program, so that its laboratory is trained once.
test(
  'workflow-rules',
  executable(
    'workflow-rules',
    files(
      'consent.c',
      'faults.c',
      'faulty-disk.c',
      'filing.c',
      'intake.c',
      'laboratory.c',
      'lists.c',
      'record.c',
      'signing.c',
      'users.c',
      'words.c',
    ),
    dependencies: test_dep,
  ),
  suite: 'workflow',
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)
