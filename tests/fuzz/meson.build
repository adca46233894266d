fuzz_libraries = [static_library('fuzz-targets', 'targets.c', dependencies: test_dep), input_fixtures]

test(
  'fuzz-replay',
  executable('fuzz-replay', 'replay.c', link_with: fuzz_libraries, dependencies: test_dep),
  suite: 'input',
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)

# Only clang can link this: see run.sh.
executable(
  'fuzzer',
  'fuzzer.c',
  link_with: fuzz_libraries,
  link_args: '-fsanitize=fuzzer',
  dependencies: test_dep,
  build_by_default: false,
)
