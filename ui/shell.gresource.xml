<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/chorion/Chorion">
    <file>form.ui</file>
    <file alias="shell.css">style.css</file>
  </gresource>
</gresources>
