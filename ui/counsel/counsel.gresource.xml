<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/chorion/Chorion/counsel">
    <file>results-page.ui</file>
    <file>what-if.ui</file>
  </gresource>
</gresources>
