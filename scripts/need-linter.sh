#!/bin/sh
# Puts golangci-lint in FOLDER/bin unless it is there: need-linter.sh FOLDER
set -eu
[ -x "$1/bin/golangci-lint" ] && exit 0

if command -v micromamba >/dev/null; then
	echo "Installing golangci-lint from conda-forge" >&2
	rm -rf "$1"
	exec micromamba create -q -y -p "$1" -c conda-forge golangci-lint=2.12.2
fi
echo "Building golangci-lint, which takes a few minutes" >&2
GOBIN="$1/bin" exec go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
