# shellcheck shell=bash
# Completion for pipit. The words come from its --help, so they match whichever Pipit is installed.

_pipit_commands() { "$1" --help | sed -n 's/^  \([a-z][a-z]*\).*/\1/p'; }
_pipit_games() { "$1" list --json 2>/dev/null | grep -o '"name": *"[^"]*"' | cut -d '"' -f 4; }

# compgen -W would expand a game's name as shell code, so the words are matched here.
_pipit_offer() {
    local word
    while IFS= read -r word; do
        [[ $word == "$1"* && $word != *[^[:alnum:]_./:-]* ]] && COMPREPLY+=("$word")
    done
}

_pipit() {
    local pipit=${1/#\~/$HOME} typed=$2 before=$3 command=play help argument
    _pipit_commands "$pipit" | grep -qxF -- "${COMP_WORDS[1]}" && [ "$COMP_CWORD" -gt 1 ] && command=${COMP_WORDS[1]}
    help=$("$pipit" "$command" --help)
    argument=$(awk -v option="$before" '/^  -/ { sub(/,/, ""); n = $2 ~ /^--/ ? 2 : 1
        if (($1 == option || $n == option) && $(n + 1) ~ /^[A-Z]/) print $(n + 1) }' <<<"$help")
    COMPREPLY=()
    if [ "$argument" = BOT ]; then
        _pipit_offer "$typed" < <(printf '%s\n' novice average expert perfect every:)
    elif [ -n "$argument" ]; then
        [ "$argument" != GAME ] || _pipit_offer "$typed" < <(_pipit_games "$pipit")
    elif [[ $typed == -* ]]; then
        _pipit_offer "$typed" < <(sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p' <<<"$help")
    else
        [[ $COMP_CWORD != 1 && $command != help ]] || _pipit_offer "$typed" < <(_pipit_commands "$pipit")
        [[ ${help%%$'\n'*} != *GAME* ]] || _pipit_offer "$typed" < <(_pipit_games "$pipit")
        [ "$command" = help ] || compopt -o filenames 2>/dev/null
        [ "$command" = help ] || while IFS= read -r file; do COMPREPLY+=("$file"); done < <(compgen -f -- "$typed")
    fi
}

complete -o default -F _pipit pipit
