#!/usr/bin/env bash
# Fails if a message in the sources has no translation, or one that loses a printf directive or a mnemonic.
#
# After adding or changing a message:
#   1. Run po/update.sh.
#   2. In each po/*.po, fill in every empty msgstr, following the glossary at the top. Correct every entry
#      marked "fuzzy", which is only a guess from a similar message, and remove that mark.
#   3. Run this again.
set -euo pipefail
cd "$(dirname "$0")"

template=$(mktemp)
trap 'rm -f "$template"' EXIT
./template.sh >"$template"
while read -r language; do
  msgfmt --check --check-accelerators=_ --output-file=/dev/null "$language.po"
  if ! msgcmp --no-fuzzy-matching "$language.po" "$template"; then
    echo "po/$language.po is incomplete. The top of po/check.sh says how to update it." >&2
    exit 1
  fi
done <LINGUAS
