core_sources += files(
  'gc-track.c',
  'genome.c',
  'grid.c',
)
