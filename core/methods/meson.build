core_sources += files(
  'bayes-factor.c',
  'bins.c',
  'gazdarica.c',
  'johansson-fit.c',
  'johansson.c',
  'match-qc.c',
  'maternal-cnv.c',
  'ncv.c',
  'rbz.c',
  'variation.c',
  'xu.c',
  'yang-svm.c',
  'yang.c',
)

subdir('raman')
