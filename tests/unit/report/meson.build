unit_tests += files(
  'documents.c',
  'exports.c',
  'signatures.c',
)
