#!/usr/bin/env bash
# usage: tools/lint.sh BUILD_FOLDER [FILE...]
# Checks the given files, or every file in the repository, with the linters of its language.
set -euo pipefail

build=$1
shift
if (($#)); then
  files=("$@")
else
  mapfile -t files < <(git ls-files --cached --others --exclude-standard)
fi

# Runs a command on the files that match a pattern, if there are any.
on() {
  local pattern=$1
  shift
  { printf '%s\n' "${files[@]}" | grep -E "$pattern" || true; } | xargs -rd '\n' "$@"
}

status=0
on '\.[ch]$' clang-format --dry-run --Werror || status=1
on '(\.sh|^dev|^\.ci/run)$' shellcheck || status=1
on '\.py$' /usr/bin/python3 -m flake8 --max-line-length 110 || status=1
on '^(tools|scripts)/.*\.py$' /usr/bin/python3 -m mypy --strict --cache-dir "$build/mypy" || status=1
tools/check_layers.py || status=1
on '\.c$' -P "$(nproc)" -n 4 clang-tidy --quiet -p "$build" --extra-arg=-Wno-unknown-warning-option \
  --extra-arg=-fno-caret-diagnostics || status=1
exit "$status"
