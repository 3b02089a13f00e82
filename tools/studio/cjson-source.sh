#!/usr/bin/env bash
# usage: cjson-source.sh FOLDER
# Puts cJSON.c and cJSON.h there, from the source package of the system's libcjson-dev, which has no build for
# WebAssembly. apt gets lists of its own for this, so it needs no root and changes nothing.
set -euo pipefail

folder=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

apt-cache madison libcjson-dev |
    sed -nE 's#.*\| *([^ ]+) ([^ ]+)/([^ /]+) [^ ]+ Packages$#deb-src \1 \2 \3#p' | sort -u >"$scratch/sources.list"
if [[ ! -s $scratch/sources.list ]]; then
    echo "apt knows no libcjson-dev: run \"apt-get update\", or put cJSON.c and cJSON.h into $folder" >&2
    exit 1
fi

mkdir -p "$scratch/lists/partial" "$scratch/none" "$folder"
apt=(apt-get -qq -o "Dir::Etc::SourceList=$scratch/sources.list" -o "Dir::Etc::SourceParts=$scratch/none"
    -o "Dir::State::Lists=$scratch/lists" -o "Dir::Cache=$scratch" -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update
(cd "$scratch" && "${apt[@]}" source cjson >/dev/null)
cp "$scratch"/cjson-*/cJSON.[ch] "$folder"
