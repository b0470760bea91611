#!/bin/sh
# Hands one proof to SymbiYosys, from the root of the repository. mk/formal.mk lists them, and
# docs/verification.md says how one is written.
#
#   run.sh prove|fault|read|mutant FOLDER PROOF [PARAMETER=VALUE]...
#
# `prove` succeeds if every assertion holds and the cover is reached. `fault` plants each of the
# proof's faults in a copy of the sources, succeeds if every one fails it and leaves a waveform,
# and lists what each broke in FOLDER.log. FOLDER gets the other logs and the waveforms.
# The other two serve `make mutate`. `read` leaves the modules that are proved in FOLDER/src/design.json.
# `mutant` runs the Yosys script PLANT on them, and ends with status 3 if an assertion then fails.
# SBY and YOSYS name the tools. CORE has the options of `hierarchy` that build a configuration.
set -eu

mode=$1 work=$2 proof=$3
shift 3
parameters=$*
here=tests/formal
# The tools run in other folders, so this needs its whole path.
yosys=$(realpath --no-symlinks "$(command -v "${YOSYS:-yosys}")")

die() {
    printf '%s\n' "$proof $parameters: $*" >&2
    exit 1
}

# directive NAME: what follows each `# NAME:` in the proof's header.
directive() {
    sed -n "s/^# $1: *//p" "$here/$proof.ys"
}

read -r method depth <<END
$(directive method)
END
cover_depth=400
case $method in
induction) tasks='base step' ;;
# A window's cover must lie inside it, which shows that it is long enough.
window) tasks=window cover_depth=$depth ;;
pdr) tasks=pdr depth=0 ;;
cone) tasks='' depth=0 ;;
*) die "unknown method '$method'" ;;
esac

abc=$yosys-abc
simplify=$(directive simplify)
[ -z "$simplify" ] || abc="../src/simplify.sh $abc $simplify"

copy_sources() {
    rm -rf "$work"
    mkdir -p "$work/src"
    cp rtl/*.v fw/*/*.v "$here"/lib/* "$here"/yosys/* "$here/$proof".* "$here/simplify.sh" "$work/src"
    depths="DEPTH=$depth DEPTH_PLUS_ONE=$((depth + 1)) COVER_DEPTH=$cover_depth"
    for setting in $depths $parameters; do
        sed -i "s/@${setting%=*}@/${setting#*=}/g" "$work/src/tasks.sby" "$work/src/$proof.ys"
    done
    sed -i "s/@CORE@/${CORE:-}/" "$work/src/$proof.ys"
}

# `# free: FILE NAME` puts a free constant in the place of a four-bit parameter.
free_parameters() {
    directive free | while read -r source name; do
        sed -i -e "/parameter/s/ $name / UNUSED_$name /" \
            -e "s/^);/& (* anyconst *) reg [3:0] $name;/" "$work/src/$source"
    done
}

# A signal that is joined to one of another width or name must not pass as a warning.
flatten() {
    (cd "$work/src" && "$yosys" -e 'Widening|Resizing|implicitly' \
        -p "read_verilog -formal -noblackbox -defer -DAESFLOW_PROOFS -DAESFLOW_PROOF_$proof *.v" \
        -p "script $proof.ys" -p 'write_rtlil flat.il') > "$work/flatten.log" 2>&1 ||
        die "Yosys stopped; see $work/flatten.log
$(grep -m 3 -E 'ERROR|Warning: Wire' "$work/flatten.log")"
}

# Succeeds if the task passes, and fails if it has a counterexample. Anything else ends the script.
# With a job slot to spare, sby spins while it waits.
run_task() {
    (cd "$work/src" && MAKEFLAGS='' "${SBY:-sby}" -j 1 -d "../$1" \
        --yosys "$yosys" --abc "$abc" tasks.sby "$1") > "$work/$1.log" 2>&1 || :
    [ ! -f "$work/$1/PASS" ] || return 0
    [ ! -f "$work/$1/FAIL" ] || return 1
    die "no verdict; see $work/$1.log
$(grep -m 3 -E 'ERROR|TIMEOUT' "$work/$1.log")"
}

# Makes a waveform of a task's counterexample, and says where it is and which assertions it breaks.
explain() {
    log=$work/$1/waveform.log
    # ABC renumbers the latches, so only the inputs and free initial values of the map are used.
    grep -E '^(input|init) ' "$work/$1/model/design_aiger.aim" > "$work/$1/trace.aim"
    (cd "$work/$1" && "$yosys" -s ../src/waveform.ys) > "$log" 2>&1 ||
        die "the counterexample cannot be simulated; see $log"
    broken=$(sed -n -E 's/.*Assert(ion)? ([^ ]*) \((.*)\) failed.*/\2 \3/p' "$log")
    [ -n "$broken" ] || die "the waveform breaks no assertion; see $log"

    # Of "MODULE.CELL FILE:SPAN|FILE:SPAN", this keeps a cell's name if it is a label, and the line
    # on which each span ends.
    printf '%s\n' "$broken" | sed -E -e 's/^[^ .]*[.]//' -e 's/^[^ ]*[$][^ ]* //' \
        -e 's/[|][a-z_]*[.]map[^|]*//g' -e 's/:[0-9.]+-([0-9]+)[.][0-9]+/:\1/g' |
        sort -u | head -n 8 | sed 's/^/  broken: /'
    echo "  waveform: $work/$1/trace.vcd"
}

# Fails if an assertion does, and then `failure` says where.
check_assertions() {
    free_parameters
    flatten
    # A cone has no run to show. Its script lists the wires of any path that it finds.
    if [ "$method" = cone ]; then
        [ -f "$work/src/found.txt" ] || die 'its script wrote no found.txt'
        failure="  the wires on the way: $work/src/found.txt"
        [ ! -s "$work/src/found.txt" ] || return 1
    fi
    for task in $tasks; do
        if ! run_task "$task"; then
            failure=$(explain "$task") || exit
            return 1
        fi
    done
}

prove() {
    copy_sources
    check_assertions || die "THE PROOF FAILS
$failure"
    # The cover is put as the assertion that it is never reached.
    if [ "$method" != cone ] && run_task cover; then
        die "its cover is not reached; see $work/cover.log"
    fi
}

faults() {
    directive fault
    for parameter in $parameters; do directive "fault if $parameter"; done
}

plant_faults() {
    [ -n "$(faults)" ] || die 'no fault is listed'
    : > "$work.log"
    faults | while read -r file script; do
        copy_sources
        sed -e "$script" "$file" > "$work/src/${file##*/}"
        if cmp -s "$file" "$work/src/${file##*/}"; then
            die "the fault '$script' no longer changes $file"
        fi
        if check_assertions; then
            die "the proof misses the fault '$script' in $file"
        fi
        printf '%s\n' "$file $script" "$failure" >> "$work.log"
    done
}

# once_elaborated COMMAND: has Yosys run it while the design still has its modules.
once_elaborated() {
    copy_sources
    sed -i "/^hierarchy -check/a $1" "$work/src/prepare.ys"
}

read_design() {
    once_elaborated 'json -o design.json A:trusted A:opaque %u %n'
    free_parameters
    flatten
}

try_mutant() {
    once_elaborated 'script plant.ys'
    cp "$PLANT" "$work/src/plant.ys"
    free_parameters
    flatten
    for task in $tasks; do
        run_task "$task" || exit 3
    done
}

case $mode in
prove) prove ;;
fault) plant_faults ;;
read) read_design ;;
mutant) try_mutant ;;
*) die "unknown mode '$mode'" ;;
esac
