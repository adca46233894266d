#!/usr/bin/env bash
# Lists the files that hold text in POTFILES, and merges their messages into each language's catalogue.
set -euo pipefail
cd "$(dirname "$0")/.."

{
  git grep -lE '\b(_|N_|C_|ngettext) \(' -- 'app/*.c' 'core/*.c' 'ui/*.c'
  git ls-files '*.ui' '*.desktop.in' '*.metainfo.xml.in' '*.gschema.xml'
} | LC_ALL=C sort >po/POTFILES

template=$(mktemp)
trap 'rm -f "$template"' EXIT
xgettext --files-from=po/POTFILES --output="$template" --from-code=UTF-8 --package-name=chorion \
  --add-location=file --add-comments=Translators --keyword=_ --keyword=N_ --keyword=C_:1c,2
while read -r language; do
  msgmerge --quiet --update --backup=none --add-location=file "po/$language.po" "$template"
done <po/LINGUAS
