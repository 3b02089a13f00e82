# Bash completion for polywalk. It reads the program's own help, and so cannot fall behind it.
# shellcheck shell=bash

_polywalk() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} choices=''
    if ((COMP_CWORD == 1)); then
        choices="--help --version $("$1" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p')"
    elif [[ $word == -* ]]; then
        choices="--help $("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')"
    elif [[ $before =~ ^--[a-z-]+$ ]]; then
        # A flag that takes one of some words lists them, as in "--up y|z".
        choices=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n "s/^  $before \([a-z0-9]*|[a-z0-9|]*\).*/\1/p" | tr '|' ' ')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _polywalk polywalk
