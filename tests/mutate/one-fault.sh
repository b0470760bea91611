#!/bin/sh
# one-fault.sh PLANT NUMBER: prints those commands of plant.awk's script that plant this fault, with no switch.
set -eu
sed -n "s/ -ctrl fault 16 $2 / /p" "$1"
