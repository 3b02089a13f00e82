#!/usr/bin/env bash
# Runs each command on a job of a usual size and on one ten times as large, and prints how time and memory grow.
#
# usage: growth.sh PROGRAM
set -euo pipefail

program=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Hills of SIDE by SIDE squares, one in fifty of which is a pit, and what the other commands need for them.
write_inputs() {
    awk -v side="$1" 'BEGIN {
        srand(1)
        print "type octile\nheight " 4 * side "\nwidth " 4 * side "\nmap" >"cells.map"
        for (z = 0; z <= side; z++) for (x = 0; x <= side; x++)
            print "v", 2 * x, 2 * sin(x / 7) * cos(z / 9), 2 * z >"level.obj"
        for (z = 0; z < side; z++) {
            row = ""
            for (x = 0; x < side; x++) {
                first = z * (side + 1) + x + 1
                is_pit = rand() < 0.02 && x > 2 && x < side - 3
                row = row (is_pit ? "@@@@" : "....")
                if (!is_pit) print "f", first, first + side + 1, first + side + 2, first + 1 >"level.obj"
            }
            print row "\n" row "\n" row "\n" row >"cells.map"
        }
        printf "{\"step\": 0.05, \"duration\": 10, \"agents\": [" >"crowd.json"
        for (z = 2; z < side - 8; z += 5) for (x = 2; x < side - 8; x += 5)
            printf "%s{\"position\": [%d, 0, %d], \"goal\": [%d, 0, %d]}", (agents++ ? "," : ""),
                2 * x + 1, 2 * z + 1, 2 * x + 13, 2 * z + 11 >"crowd.json"
        print "]}" >"crowd.json"
    }'
}

# Prints the least seconds of processor time in three runs, and the peak megabytes.
measure() {
    for _ in 1 2 3; do
        /usr/bin/time -f '%U %S %M' -o used "$program" "$@" >/dev/null 2>&1
        awk '{ printf "%.2f %.0f\n", $1 + $2, $3 / 1024 }' used
    done | sort -n | head -n 1
}

for side in 158 500; do
    write_inputs "$side"
    for command in "bake level.obj -o level.pwk --threads 1" "import level.obj -o ready.pwk" \
        "export level.pwk -o level.bin" "import level.bin -o back.pwk" "export level.pwk -o level.json" \
        "crowd level.pwk crowd.json --threads 1" "explain level.obj --at 0.1,5,0.1 --threads 1" \
        "grid cells.map --planner hpa --from 0,0 --to $((4 * side - 1)),$((4 * side - 1))"; do
        read -ra words <<<"$command"
        echo "${command%% --*}|$(measure "${words[@]}")"
    done >"$side.txt"
done

echo "| Command | Seconds | At ten times | Megabytes | At ten times |"
echo "|---|--:|--:|--:|--:|"
paste -d '|' 158.txt 500.txt | awk -F '|' '{
    split($2, small, " "); split($4, large, " ")
    print "| `" $1 "` | " small[1] " | " large[1] " | " small[2] " | " large[2] " |"
}'
