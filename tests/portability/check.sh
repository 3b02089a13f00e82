#!/usr/bin/env bash
# Builds the core libraries for each target, with warnings as errors, and checks the golden hashes there.
#
# usage: check.sh [TARGET]...
set -uo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$here/../..
targets=(gcc-O0 gcc-O3 clang-O0 clang-O3 arm64 webassembly windows)

# usage: build FOLDER [MESON_OPTION]...
build() {
    local log
    if ! log=$({ [[ -f $1/build.ninja ]] || meson setup -Dtools=disabled -Dwerror=true "${@:2}" "$1" "$root"; } 2>&1 &&
        meson compile -C "$1" golden 2>&1); then
        echo "$log"
        return 1
    fi
}

run_on_wine() {
    export WINEPREFIX=$1/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml='
    wine "$2"
    local status=$?
    wineserver --kill
    return "$status"
}

check() {
    local folder=$root/build-portability/$1
    local golden=$folder/tests/portability/golden
    case $1 in
    gcc-O[03] | clang-O[03]) CC=${1%-*} build "$folder" -Doptimization="${1: -1}" && "$golden" ;;
    arm64) build "$folder" --cross-file "$here/$1.ini" && qemu-aarch64 "$golden" ;;
    webassembly)
        "$root/tools/run.d/quick-emcc.sh" "$folder" &&
            build "$folder" --cross-file "$here/$1.ini" --cross-file "$folder/quick.ini" && node "$golden.js"
        ;;
    windows) build "$folder" --cross-file "$here/$1.ini" && run_on_wine "$folder" "$golden.exe" ;;
    *)
        echo "there is no such target; they are: ${targets[*]}"
        return 1
        ;;
    esac
}

(($# > 0)) || set -- "${targets[@]}"
failures=0
for target; do
    began=$SECONDS
    if output=$(check "$target" 2>&1); then
        echo "ok    $target: $(grep -c '^ok' <<<"$output") hashes in $((SECONDS - began)) s"
    else
        echo "FAIL  $target"
        echo "$output"
        failures=$((failures + 1))
    fi
done
((failures == 0))
