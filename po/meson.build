# The window's translations. core/base compiles the same files into the library, for reports.
i18n.gettext('chorion')
