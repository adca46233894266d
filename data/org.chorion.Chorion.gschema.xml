<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="org.chorion.Chorion" path="/org/chorion/Chorion/">
    <key name="recent-projects" type="aay">
      <default>[]</default>
      <summary>Paths of the projects opened last, newest first</summary>
    </key>
    <key name="window-width" type="i">
      <default>1366</default>
      <summary>Width of the window</summary>
    </key>
    <key name="window-height" type="i">
      <default>768</default>
      <summary>Height of the window</summary>
    </key>
    <key name="window-maximised" type="b">
      <default>false</default>
      <summary>Whether the window is maximised</summary>
    </key>
    <key name="colour-scheme" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>'system'</default>
      <summary>Light, dark, or as the desktop is</summary>
    </key>
  </schema>
</schemalist>
