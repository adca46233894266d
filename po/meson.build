# The window's translations. core/base compiles the same files into the library, for reports.
i18n.gettext('chorion')

if get_option('tests')
  test('translations', find_program('check.sh'))
endif
