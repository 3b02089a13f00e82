#!/usr/bin/env bash
# Fuzzes targets with libFuzzer under ASan and UBSan. Corpora, logs and findings stay in build-fuzz/.
#
# usage: fuzz.sh SECONDS [TARGET]...
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
folder=$root/build-fuzz
fuzzer=$folder/tests/fuzz/fuzzer
seconds=$1
shift

if [[ ! -f $folder/build.ninja ]]; then
    CC=clang CXX=clang++ meson setup "$folder" "$root" -Dtools=enabled -Dtests=enabled -Ddebug=true -Doptimization=1 \
        -Db_sanitize=address,undefined -Db_lundef=false \
        -Dc_args="-fsanitize=fuzzer-no-link -fno-sanitize-recover=all" >&2
fi
ninja -C "$folder" tests/fuzz/fuzzer >&2

targets=("$@")
((${#targets[@]} > 0)) || mapfile -t targets < <("$fuzzer")
failures=0
for target in "${targets[@]}"; do
    corpus=$folder/corpus/$target log=$folder/$target.log
    mkdir -p "$corpus"
    if FUZZ_TARGET=$target FUZZ_CORPUS=$corpus "$fuzzer" "$corpus" -max_total_time="$seconds" -timeout=20 \
        -max_len=16384 -artifact_prefix="$folder/$target-" >"$log" 2>&1; then
        echo "ok    $target: $(tail -n 1 "$log")"
    else
        echo "FAIL  $target: see $log"
        failures=$((failures + 1))
    fi
done
((failures == 0))
