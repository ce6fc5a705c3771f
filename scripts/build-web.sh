#!/bin/sh
# Builds the browser viewer into a folder: build-web.sh FOLDER
set -eu
mkdir -p "$1"
out=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."

GOOS=js GOARCH=wasm go build -ldflags='-s -w' -o "$out/demo.wasm" ./cmd/demo
# A toolchain that Go downloaded is read-only, and cp would keep that.
install -m 644 web/index.html web/viewer.js "$(go env GOROOT)/lib/wasm/wasm_exec.js" "$out"
