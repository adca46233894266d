<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/chorion/Chorion/review">
    <file>cases-page.ui</file>
    <file>comment-box.ui</file>
    <file>import-dialog.ui</file>
    <file>summary-page.ui</file>
  </gresource>
</gresources>
