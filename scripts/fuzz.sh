#!/bin/sh
# Fuzzes every target in turn: scripts/fuzz.sh [TIME [PATTERN]], by default for 10m each.
# PATTERN picks among lines such as "./mesh/obj FuzzRead". Go keeps a failing case in the package's
# testdata/fuzz, where `go test` replays it: commit it with the fix.
set -u
cd "$(dirname "$0")/.." || exit
failed=
for target in $(grep -r --include='*_test.go' -o '^func Fuzz[A-Za-z0-9]*' . | sed 's|/[^/]*:func | |' | sort | grep -e "${2:-.}" | tr ' ' :); do
	echo "== ${target%:*} ${target#*:}"
	# Shrinking each new input of a few kilobytes would otherwise take a minute.
	go test "${target%:*}" -run '^$' -fuzz "^${target#*:}\$" -fuzztime "${1:-10m}" -fuzzminimizetime 20x || failed="$failed $target"
done
[ -z "$failed" ] || { echo "failed:$failed" >&2; exit 1; }
