#!/usr/bin/env bash
# Prints every message in the sources, as a catalogue template.
set -euo pipefail
cd "$(dirname "$0")/.."

# xgettext takes the "% i" of "95% interval" for a printf directive, so awk removes that flag.
{
  grep -rlE --include='*.[ch]' --exclude=i18n.h '\b(_|N_|C_|ngettext) \(' app core ui
  find data ui -name '*.ui' -o -name '*.desktop.in' -o -name '*.metainfo.xml.in' -o -name '*.gschema.xml'
} | LC_ALL=C sort |
  xgettext --files-from=- --output=- --from-code=UTF-8 --package-name=chorion --no-wrap \
    --add-location=file --add-comments=Translators --keyword=_ --keyword=N_ --keyword=C_:1c,2 |
  awk -v RS= -v ORS='\n\n' '/[0-9]% [a-z]/ { sub(/#, c-format\n/, "") } 1'
