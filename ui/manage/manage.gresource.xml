<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/chorion/Chorion/manage">
    <file>audit-page.ui</file>
    <file>backup-page.ui</file>
    <file>comparison-card.ui</file>
    <file>letterhead-page.ui</file>
    <file>outcomes-page.ui</file>
    <file>policy-editor.ui</file>
    <file>policy-page.ui</file>
    <file>reference-review.ui</file>
    <file>references-page.ui</file>
    <file>reports-page.ui</file>
    <file>run-item.ui</file>
    <file>tabs.ui</file>
    <file>trends-page.ui</file>
    <file>user-row.ui</file>
    <file>users-page.ui</file>
    <file>verified-dialog.ui</file>
  </gresource>
</gresources>
