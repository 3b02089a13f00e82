#!/usr/bin/env bash
# Submits a bake to Slurm: a job array with a task for each shard, and a merge that waits for all of them.
# The script is also what those jobs run.
set -euo pipefail

usage() {
    cat <<'END'
usage: slurm-bake.sh SHARDS LEVEL MESH [BAKE_FLAG]...

Prints the ids of the array and of the merge. The nodes must share the current folder, LEVEL and MESH.
Shards and logs go to MESH.parts/, and a later run reuses the unchanged tiles of the shards it finds there.

  POLYWALK       the program, as the nodes find it [polywalk]
  SHARD_OPTIONS  more options for sbatch, such as "--cpus-per-task=8 --mem=2G --time=20"
  MERGE_OPTIONS  the same for the merge

example: SHARD_OPTIONS=--cpus-per-task=4 slurm-bake.sh 64 world.obj world.pwk --config world.json
END
}

polywalk=${POLYWALK:-polywalk}

# usage: bake_shard SHARDS LEVEL MESH [BAKE_FLAG]...
bake_shard() {
    local part=$3.parts/$SLURM_ARRAY_TASK_ID-of-$1.part
    exec "$polywalk" bake "$2" --shard "$SLURM_ARRAY_TASK_ID/$1" -o "$part" --reuse "$part" \
        --threads "${SLURM_CPUS_PER_TASK:-1}" "${@:4}"
}

# usage: merge_shards SHARDS MESH
merge_shards() {
    exec "$polywalk" merge "$2".parts/*-of-"$1".part -o "$2"
}

# usage: submit SHARDS LEVEL MESH [BAKE_FLAG]...
submit() {
    local shards=$1 level=$2 mesh=$3 shard_options merge_options array merge
    if [[ ! -f $level ]]; then
        echo "slurm-bake.sh: there is no file $level" >&2
        exit 1
    fi
    read -ra shard_options <<<"${SHARD_OPTIONS:-}"
    read -ra merge_options <<<"${MERGE_OPTIONS:-}"
    mkdir -p -- "$mesh.parts"
    local logs=${mesh//%/%%}.parts

    array=$(sbatch --parsable --job-name=polywalk-shard --array="0-$((shards - 1))" \
        --output="$logs/%a-of-$shards.log" "${shard_options[@]}" "$0" --as-shard "$@")
    # After a failed shard the merge is cancelled, or it might join what an earlier run left behind.
    merge=$(sbatch --parsable --job-name=polywalk-merge --dependency="afterok:${array%%;*}" \
        --kill-on-invalid-dep=yes --output="$logs/merge.log" "${merge_options[@]}" "$0" --as-merge "$shards" "$mesh")
    echo "${array%%;*} ${merge%%;*}"
}

case ${1:-} in
--as-shard) bake_shard "${@:2}" ;;
--as-merge) merge_shards "${@:2}" ;;
--help | -h) usage ;;
*)
    if (($# < 3)) || [[ ! $1 =~ ^[1-9][0-9]{0,6}$ ]]; then
        usage >&2
        exit 2
    fi
    submit "$@"
    ;;
esac
