<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/chorion/Chorion">
    <file>form.ui</file>
    <file>window.ui</file>
    <file>shell/account-menu.ui</file>
    <file>shell/case-frame.ui</file>
    <file>shell/case-menu.ui</file>
    <file>shell/main-menu.ui</file>
    <file>shell/project-menu.ui</file>
    <file>shell/sign-in.ui</file>
    <file>shell/welcome.ui</file>
    <file>shell/workspace.ui</file>
    <file alias="shell.css">style.css</file>
    <file alias="icons/scalable/actions/chorion-doubt-symbolic.svg">icons/chorion-doubt-symbolic.svg</file>
    <file alias="icons/scalable/actions/chorion-info-symbolic.svg">icons/chorion-info-symbolic.svg</file>
    <file alias="icons/scalable/actions/chorion-summary-symbolic.svg">icons/chorion-summary-symbolic.svg</file>
    <file alias="icons/scalable/apps/org.chorion.Chorion.svg">org.chorion.Chorion.svg</file>
  </gresource>
</gresources>
