core_sources += files(
  'db.c',
  'file.c',
  'functions.c',
  'lists.c',
  'queries.c',
  'rows.c',
  'tables.c',
  'trail.c',
)
