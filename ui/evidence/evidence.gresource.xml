<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/chorion/Chorion/evidence">
    <file>canvas.ui</file>
    <file>case-page.ui</file>
    <file>chromosomes-page.ui</file>
    <file>copy-number-page.ui</file>
    <file>fetal-page.ui</file>
    <file>figure.ui</file>
    <file>member-dialog.ui</file>
    <file>quality-page.ui</file>
    <file>reference-page.ui</file>
    <file>reference-view.ui</file>
    <file>run-page.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
