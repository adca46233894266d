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
  <gresource prefix="/org/chorion/Chorion/icons/scalable/actions">
    <file alias="chorion-chromosome-symbolic.svg">icons/chorion-chromosome-symbolic.svg</file>
    <file alias="chorion-fraction-symbolic.svg">icons/chorion-fraction-symbolic.svg</file>
    <file alias="chorion-match-symbolic.svg">icons/chorion-match-symbolic.svg</file>
    <file alias="chorion-profile-symbolic.svg">icons/chorion-profile-symbolic.svg</file>
  </gresource>
</gresources>
