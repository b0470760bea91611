#!/bin/sh
# make-model.sh FOLDER: what `make model` does, in the source tree and in an installed copy alike.
# It leaves NAME.h and libNAME.a in FOLDER. TOP, PARAMS and NAME are the user's text, and come as
# MODEL_TOP, MODEL_PARAMS and MODEL_NAME. The tools are named as for compile.sh.
set -eu
export LC_ALL=C
root=$(CDPATH='' cd -- "${0%/*}/../.." && pwd)
folder=$1

refuse() {
    printf '%s\n' "$*" >&2
    exit 2
}

# The tops are the modules that may stand unused beside another.
top=
tops=$(cd "$root/rtl" && grep -l 'lint_off MULTITOP' -- *.v | sed 's/[.]v$//' | paste -sd ' ')
for each in $tops; do
    [ "$each" != "${MODEL_TOP:-}" ] || top=$each
done
[ -n "$top" ] || refuse "Set TOP to one of: $tops"

name=${MODEL_NAME:-${top}_model}
case $name in
[!A-Za-z]* | *[!A-Za-z0-9_]*) refuse 'NAME must be a letter, and then letters, digits or _.' ;;
esac
[ ${#name} -le 64 ] || refuse 'NAME may have up to 64 characters.'

case $name in
aesflow | aesflow_sim | aesflow_soc) refuse "NAME=$name clashes with a header of aesflow's own. Choose another." ;;
esac

for tool in "${VERILATOR:-verilator}" "${CC:-cc}" "${CXX:-g++}"; do
    command -v "${tool%% *}" >/dev/null || refuse "Cannot find $tool. A model needs Verilator 5, cc and g++."
done

if [ -e "$folder/$name.h" ] || [ -e "$folder/lib$name.a" ]; then
    head -n 1 "$folder/$name.h" 2>/dev/null | grep -q "from aesflow's .make model" ||
        refuse "$folder/$name.h or lib$name.a exists, and is not a model's. Choose another NAME."
fi

# Verilator gets only short paths of our own choosing.
work=$(mktemp -d)
trap 'wait; rm -rf "$work"' EXIT
trap 'exit 1' INT TERM HUP
cp -R "$root/rtl" "$root/sim" "$work"
mkdir "$work/described"

describe() {
    MODEL_NAME=$name MODEL_VERILATED=verilated MODEL_FOLDER=described MODEL_SOURCES=sim/tops \
        awk -f sim/tops/describe.awk "rtl/$top.v"
    ${CC:-cc} -fsyntax-only -x c "described/$name.h" 2>/dev/null ||
        refuse "NAME=$name clashes with a name of C or of its library. Choose another."
}

# An illegal parameter shows as a missing module, whose name is the rule.
explain_failure() {
    rule=$(grep -o -m 1 '[A-Z_]*_must_be_[A-Za-z0-9_]*' log | head -n 1)
    [ -n "$rule" ] || { cat log >&2 && refuse "Verilator cannot build $top so. See PARAMS."; }
    refuse "${rule%%_must_be_*} must be $(echo "${rule#*_must_be_}" | sed 's/\([0-9]\)_\([0-9]\)/\1, \2/g; s//\1, \2/g; s/_/ /g')."
}

compile() {
    sim/verilator/compile.sh runtime runtime.o &
    runtime=$!
    sim/verilator/compile.sh design verilated.o model_top -O1 -Idescribed \
        sim/verilator/speed.vlt sim/tops/model_top.v rtl/*.v 2>log || explain_failure
    wait $runtime
    ${CC:-cc} -std=c11 -O2 -fPIC -Isim -c described/calls.c sim/tops/ports.c sim/trace.c sim/model.c
    sim/verilator/compile.sh seal sealed.o "aesflow_model_of_$name" "aesflow_model_of_$name" \
        calls.o ports.o trace.o model.o verilated.o runtime.o
    ${AR:-ar} rcs "lib$name.a" sealed.o
}

(cd "$work" && describe)
echo "Building a model of $top"
(
    cd "$work"
    trap wait EXIT
    compile
)
mkdir -p -- "$folder"
cp -- "$work/described/$name.h" "$work/lib$name.a" "$folder"
echo "Made $folder/$name.h and $folder/lib$name.a. To use them:"
echo "    cc -I$folder your.c $folder/lib$name.a -lm -pthread"
