#!/bin/sh
# names.sh: make still has each goal of release 1.0.0, and FuseSoC's core still has its name.
set -eu
unset MAKEFLAGS MFLAGS MAKELEVEL

# Make calls these three even in a dry run, so `true` stands in for them.
plan=$(xargs make --dry-run --always-make MAKE=true VERILATOR=true PKG_CONFIG=true BOARD=icebreaker \
    <tests/release/goals.txt)

# Make takes any name for a proof, so each must be seen to get the settings that its script needs.
proofs=$(echo "$plan" | sed -n 's/.*run.sh prove [^ ]* //p')
[ -n "$proofs" ] || { echo 'no goal runs a proof' >&2 && exit 1; }
echo "$proofs" | while read -r proof settings; do
    grep -o '@[A-Z_]*@' "tests/formal/$proof.ys" | tr -d @ | while read -r name; do
        case "CORE= $settings" in
        *"$name="*) ;;
        *) echo "a goal runs the proof $proof with '$settings', which lacks $name" >&2 && exit 1 ;;
        esac
    done
done

if ! grep -q '^name: aesflow:ip:aes128:' aesflow.core; then
    echo 'aesflow.core no longer names aesflow:ip:aes128' >&2
    exit 1
fi
