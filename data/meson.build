datadir = get_option('datadir')

install_data('chorion-cli.bash', rename: 'chorion-cli', install_dir: datadir / 'bash-completion' / 'completions')
install_data('risks.tsv', install_dir: datadir / 'chorion')
install_subdir('../scripts', exclude_directories: '__pycache__', install_dir: datadir / 'chorion')

if not get_option('window')
  subdir_done()
endif

po_dir = meson.project_source_root() / 'po'
desktop_file = i18n.merge_file(
  type: 'desktop',
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'applications',
)
metainfo_file = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'metainfo',
)

install_man('chorion.1')
install_data(app_id + '.xml', install_dir: datadir / 'mime' / 'packages')
install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('icons' / app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')
