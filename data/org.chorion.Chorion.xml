<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-chorion">
    <comment>Chorion project</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="org.chorion.Chorion"/>
    <glob pattern="*.chorion"/>
  </mime-type>
</mime-info>
