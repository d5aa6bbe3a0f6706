# bash completion for each of fiveline's programs.
#
# In a list of options, one that takes a value ends in "=".

_fiveline_offer() {
    mapfile -t COMPREPLY < <(compgen -W "$1" -- "$word")
}

_fiveline_offer_paths() {
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -A "$1" -- "$word")
}

_fiveline_offer_value() {
    case $1 in
    --as) _fiveline_offer 'black white random' ;;
    --format) _fiveline_offer 'csv trf sgf' ;;
    --level) _fiveline_offer '1 2 3 4 5 6 7 8 9 10' ;;
    --opening)
        _fiveline_offer 'free center pro longpro swap swap2 rif yamaguchi soosyrv8 taraguchi10'
        ;;
    --preset) _fiveline_offer 'gomoku renju swap2 caro tic-tac-toe party' ;;
    --rule) _fiveline_offer "$(fiveline --help | sed -n '/^  --rule /{s/.* //;y/|/ /;p}')" ;;
    --system) _fiveline_offer 'swiss roundrobin' ;;
    --to) _fiveline_offer 'text pos sgf psq' ;;
    --server)
        if [[ ${COMP_WORDS[0]} == *-ssh ]]; then
            _fiveline_offer_paths file
        else
            _fiveline_offer_paths hostname
        fi
        ;;
    --data) _fiveline_offer_paths directory ;;
    --backup | --config | --from | --openings | --out | --save | --weights)
        _fiveline_offer_paths file
        ;;
    esac
}

# _fiveline_complete OPTIONS [COMMANDS] [KIND OF ARGUMENT]
_fiveline_complete() {
    local options=" $1 --help " word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
    # bash splits --rule=renju into three words.
    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $word == = ]] && word=

    COMPREPLY=()
    if [[ $options == *" $before= "* ]]; then
        _fiveline_offer_value "$before"
    elif [[ $word == -* || -z ${2-}${3-} ]]; then
        _fiveline_offer "${options//=/}"
    elif [[ -n ${2-} ]]; then
        _fiveline_offer "$2"
    else
        _fiveline_offer_paths "$3"
    fi
}

_fiveline_record() {
    local options='--rule= --size= --k= --players= --game= --encoding= --each-line'
    case ${COMP_CWORD}:${COMP_WORDS[2]} in
    2:*) _fiveline_complete '' 'check convert list show' ;;
    *:convert) _fiveline_complete "$options --to=" '' file ;;
    *:show) _fiveline_complete "$options --ascii" '' file ;;
    *) _fiveline_complete "$options" '' file ;;
    esac
}

# _fiveline_tournament OPTIONS-FOR-EVERY-VERB
_fiveline_tournament() {
    local create='--rule= --size= --k= --opening= --clock= --preset= --private --rated --system='
    create+=' --rounds= --pause= --listen= --ssh --ssh-listen='
    local verbs='list create join watch leave standings games player export start addai remove
        correct say end'
    ((COMP_CWORD == 2)) || verbs=
    _fiveline_complete "$1 $create --code= --level= --engine= --round= --format=" "$verbs"
}

_fiveline() {
    local anywhere='--name= --symbol= --ascii --plain --bell --allow-cleartext'
    local remote="$anywhere --server= --tls --fingerprint="
    local rules='--rule= --size= --k= --players= --until= --game= --encoding= --each-line'
    local game="$rules --opening= --clock= --first= --preset= --from="
    local ai='--level= --skill= --exact= --seed= --engine='
    local lobby="$game $ai --as= --ais= --private --rated"
    local command=
    ((COMP_CWORD > 1)) && command=${COMP_WORDS[1]}
    case $command in
    ai) _fiveline_complete "$remote $game $ai --as=" ;;
    local) _fiveline_complete "$remote $game --as= --names=" ;;
    demo) _fiveline_complete "$remote $game $ai" ;;
    host) _fiveline_complete "$anywhere $lobby --listen= --ssh --ssh-listen=" ;;
    new) _fiveline_complete "$remote $lobby" ;;
    play) _fiveline_complete "$remote $game --as= --rated --bots" '' hostname ;;
    challenge) _fiveline_complete "$remote $game --as= --rated --private" ;;
    join) _fiveline_complete "$remote --code=" '' hostname ;;
    watch) _fiveline_complete "$remote --code= --best" '' hostname ;;
    tournament) _fiveline_tournament "$remote" ;;
    replay) _fiveline_complete "$remote $rules" '' file ;;
    analyse | analyze) _fiveline_complete "$remote $rules --opening=" '' file ;;
    learn) _fiveline_complete "$remote --lesson=" ;;
    puzzle) _fiveline_complete "$remote --rule= --grade=" ;;
    record) _fiveline_record ;;
    '') _fiveline_complete "$remote --version" 'ai learn puzzle local demo host new play challenge join watch tournament replay analyse record' ;;
    *) _fiveline_complete "$remote $game $ai --as=" ;;
    esac
}

_fivelined() {
    _fiveline_complete '--listen= --data= --config= --set= --check --backup= --repair --worker --version'
}

_fiveline_ssh() {
    local limits='--guests= --per-address= --identities= --idle= --patience='
    _fiveline_complete "--server= --data= --listen= --address= $limits --hosted --version"
}

_fiveline_engine() {
    local development='match openings bench selfplay train'
    local match='--games= --ms= --rule= --size= --k= --openings= --save= --sprt= --delay= --grace='
    case ${COMP_CWORD}:${COMP_WORDS[1]} in
    1:*) _fiveline_complete --version "fouls move analyse solve verdict puzzles bot $development" ;;
    *:move) _fiveline_complete '--level= --skill= --exact= --ms= --seed= --table-mb= --threads=' ;;
    *:analyse) _fiveline_complete '--lines= --ms= --table-mb= --threads=' ;;
    *:solve) _fiveline_complete '--exact --fours-only --ms= --table-mb=' ;;
    *:puzzles) _fiveline_complete '--rule= --size=' '' file ;;
    *:bot)
        _fiveline_complete '--name= --password-file= --join= --tls --fingerprint= --allow-cleartext
            --ms= --threads= --seed= --table-mb= --max-games= --rule= --size= --opening= --from=
            --clock= --rated= --tournament= --code=' '' file
        ;;
    *:match) _fiveline_complete "$match --nodes= --seed= --table-mb= --memory-mb=" '' file ;;
    *:openings) _fiveline_complete '--rule= --size= --opening= --count= --nodes= --seed=' ;;
    *:selfplay) _fiveline_complete '--games= --nodes= --weights= --seed=' '' file ;;
    *:train) _fiveline_complete '--out= --from= --epochs= --seed=' '' file ;;
    *) _fiveline_complete '' ;;
    esac
}

_pbrain_fiveline() {
    _fiveline_complete '--level= --exact= --seed= --ms= --table-mb= --threads= --version'
}

complete -F _fiveline fiveline
complete -F _fivelined fivelined
complete -F _fiveline_ssh fiveline-ssh
complete -F _fiveline_engine fiveline-engine
complete -F _pbrain_fiveline pbrain-fiveline
