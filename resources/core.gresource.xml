<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/chorion/core">
    <file>data/cytobands.tsv</file>
    <file>data/risks.tsv</file>
  </gresource>
</gresources>
