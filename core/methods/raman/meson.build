core_sources += files(
  'densities.c',
  'ffx.c',
  'ffy-lasso.c',
  'ffy-scale.c',
  'preface-models.c',
  'preface.c',
)
