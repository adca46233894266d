core_sources += files(
  'cytobands.c',
  'gc-track.c',
  'genome.c',
  'grid.c',
  'regions.c',
)
