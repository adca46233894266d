#!/usr/bin/env bash
# Merges the messages of the sources into each language's catalogue, and lists their files in POTFILES.
set -euo pipefail
cd "$(dirname "$0")"

template=$(mktemp)
trap 'rm -f "$template"' EXIT
./template.sh >"$template"
sed -n 's/^#: //p' "$template" | tr ' ' '\n' | LC_ALL=C sort -u >POTFILES
while read -r language; do
  msgmerge --quiet --previous --add-location=file "$language.po" "$template" |
    msgattrib --no-obsolete --output-file="$language.po"
done <LINGUAS
