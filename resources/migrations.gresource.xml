<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/chorion">
    <file>migrations/1.sql</file>
    <file>migrations/2.sql</file>
  </gresource>
</gresources>
