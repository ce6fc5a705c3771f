#!/bin/sh
# Writes FOLDER/scarp-VERSION-OS-ARCH.tar.gz, for the system that Go is set to build for: dist.sh FOLDER [FLAG...]
# The flags go to `go build`.
set -eu
mkdir -p "$1"
folder=$(cd "$1" && pwd)
shift
cd "$(dirname "$0")/.."

name=scarp-$(sed -n 's/^const release = "\(.*\)"$/\1/p' internal/tool/cli/version.go)-$(go env GOOS)-$(go env GOARCH)
staging=$(mktemp -d "$folder/.scarp-XXXXXX")
trap 'rm -rf "$staging"' EXIT
trap 'exit 1' INT TERM
root=$staging/$name
mkdir -p "$root/licences"

go build "$@" -ldflags='-s -w' -o "$root/" ./cmd/scarp ./cmd/demo
no_inlining=$(sed 's/.*/-gcflags=&=-l/' internal/tool/site/cold_packages.txt) # one word a line, split on purpose below
GOOS=js GOARCH=wasm CGO_ENABLED=0 go build "$@" $no_inlining -ldflags='-s -w' -o "$root/demo.wasm" ./cmd/demo
goroot=$(go env GOROOT)
cp -R "$goroot/lib/wasm/wasm_exec.js" LICENSE README.md CHANGELOG.md CONTRIBUTING.md docs "$root/"

{
	echo "go $goroot"
	go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/scarp ./cmd/demo | sort -u
} | while read -r module dir; do
	find "$dir/" -maxdepth 2 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' \) -exec cat {} + >"$root/licences/$(echo "$module" | tr / _).txt"
done

chmod -R u+w,go+rX "$root"
chmod a-x "$root/demo.wasm"
tar -czf "$staging/archive" -C "$staging" "$name"
mv "$staging/archive" "$folder/$name.tar.gz"
echo "$folder/$name.tar.gz"
