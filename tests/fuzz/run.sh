#!/usr/bin/env bash
# usage: tests/fuzz/run.sh [SECONDS [TARGET...]]
# Builds the fuzzer under ASan and UBSan, and runs each target for SECONDS (default 30). Needs Debian's clang and
# libclang-rt-dev. A find lands in tests/fuzz/finds/TARGET/, where the test suite replays it: fix it, name it after
# its cause and commit it.
set -euo pipefail
cd "$(dirname "$0")/../.."
root=$PWD
fuzzer=$root/build-fuzz/tests/fuzz/fuzzer

[[ -f build-fuzz/build.ninja ]] ||
  CC=clang meson setup build-fuzz --buildtype=plain --optimization=1 -Dwindow=false -Db_lundef=false \
    -Db_sanitize=address,undefined -Dc_args='-g1 -fsanitize=fuzzer-no-link -fno-sanitize-recover=all'
ninja -C build-fuzz tests/fuzz/fuzzer

seconds=${1:-30}
targets=("${@:2}")
((${#targets[@]})) || mapfile -t targets < <("$fuzzer")
export G_DEBUG=fatal-criticals G_SLICE=always-malloc UBSAN_OPTIONS=print_stacktrace=1
export LSAN_OPTIONS=print_suppressions=0:suppressions=$root/tests/support/leaks.supp

status=0
for target in "${targets[@]}"; do
  work=$root/build-fuzz/work/$target finds=$root/tests/fuzz/finds/$target
  mkdir -p "$work/corpus" "$work/scratch" "$finds"
  if (cd "$work" && FUZZ_TARGET=$target "$fuzzer" corpus -max_total_time="$seconds" -timeout=20 \
    -artifact_prefix="$finds/" >log 2>&1); then
    echo "$target: $(tail -n 1 "$work/log")"
  else
    echo "$target: failed; see $work/log"
    status=1
  fi
  rmdir --ignore-fail-on-non-empty "$finds"
done
exit "$status"
