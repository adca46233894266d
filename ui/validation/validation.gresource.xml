<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/chorion/Chorion/validation">
    <file>page.ui</file>
  </gresource>
</gresources>
