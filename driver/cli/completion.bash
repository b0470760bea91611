# shellcheck shell=bash
# Bash completion for aesflow.

_aesflow_words() {
    mapfile -t COMPREPLY < <(compgen -W "$1" -- "$2")
}

_aesflow_devices() {
    # make fills in each BOARD and BOARD:LINK.
    _aesflow_words "$1 @BOARDS@" "$2"
    # Readline replaces only what follows a colon.
    if [[ $2 == *:* && $COMP_WORDBREAKS == *:* ]]; then
        COMPREPLY=("${COMPREPLY[@]#*:}")
    fi
}

_aesflow() {
    # Split here, as COMP_WORDS also breaks at the colon of BOARD:LINK.
    local line=${COMP_LINE:0:COMP_POINT} words options=
    read -ra words <<<"$line"
    [[ $line == *[[:space:]] ]] && words+=('')
    local word=${words[-1]} previous=${words[-2]}
    COMPREPLY=()

    if ((${#words[@]} == 2)); then
        _aesflow_words 'keygen encrypt decrypt devices selftest bench load --help --version' "$word"
        return
    fi
    case $previous in
    -k | -o) compopt -o default 2>/dev/null ;;
    -K | --iv | --context) ;;
    -m) _aesflow_words 'gcm ctr cbc ecb' "$word" ;;
    --format) _aesflow_words 'rfc8188 cobblestone' "$word" ;;
    --bits) _aesflow_words '128 192 256' "$word" ;;
    -d) _aesflow_devices 'sim opencl' "$word" ;;
    *)
        case ${words[1]} in
        keygen) options='--bits -o' ;;
        encrypt | decrypt) options='-k -K -m --format --context --iv --no-pad -d --no-verify -o --force' ;;
        selftest) options='-v -d' ;;
        bench) options='-d' ;;
        load) options='--flash --bits --inverse --fast' ;;
        esac
        if [[ $word == -* || ${words[1]} != @(encrypt|decrypt|load) ]]; then
            _aesflow_words "$options --help" "$word"
        elif [[ ${words[*]:1:${#words[@]}-2} == load*( --flash| --inverse| --fast| --bits[= ]+([0-9])) ]]; then
            _aesflow_devices '' "$word"
        else
            compopt -o default 2>/dev/null
        fi
        ;;
    esac
    return 0
}

complete -F _aesflow aesflow
