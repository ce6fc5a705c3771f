#!/bin/sh
# Builds the benchmark's player against a commit, for scarp bench --release: player.sh [COMMIT [FILE]]
# By default that is release 0.1.0, into build/player. The player and its workloads come from the working tree.
set -eu
release=3a03e48
root=$(cd "$(dirname "$0")/.." && pwd)
commit=$(git -C "$root" rev-parse --short --verify --quiet "${1:-$release}^{commit}") || {
	echo "player.sh: this repository has no commit ${1:-$release}" >&2
	exit 1
}
file=${2:-$root/build/player$(go env GOEXE)}
mkdir -p "$(dirname "$file")"
file=$(cd "$(dirname "$file")" && pwd)/$(basename "$file")

tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT
trap 'exit 1' INT TERM
git -C "$root" archive "$commit" | tar -x -C "$tree"
for package in bench/player internal/tool/bench/player internal/tool/bench/workload; do
	rm -rf "${tree:?}/$package"
	mkdir -p "$tree/$package"
	cp "$root/$package"/*.go "$tree/$package"
done
# Without -trimpath, Go's cache would not know the packages again in the next temporary folder.
go build -C "$tree" -trimpath -buildvcs=false -ldflags="-s -w -X main.commit=$commit" -o "$file" ./bench/player
echo "$file"
