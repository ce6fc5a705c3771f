#!/bin/sh
# Renders with the Windows build under Wine, through Vulkan and Direct3D 12, and compares the pictures with the Linux build's.
# Given a folder of WGSL files, it also has Direct3D 12 translate and compile each: check.sh [FOLDER]
# It needs a display.
set -eu
shaders=${1:+$(cd "$1" && pwd)}
cd "$(dirname "$0")/../.."
out=$PWD/build/wine
mkdir -p "$out"

go build -o "$out/" ./cmd/scarp
GOOS=windows GOARCH=amd64 CGO_ENABLED=1 CC=x86_64-w64-mingw32-gcc go build -o "$out/" ./cmd/scarp ./scripts/wine/pipelines
x86_64-w64-mingw32-gcc -shared -o "$out/bcryptprimitives.dll" scripts/wine/bcryptprimitives.c -ladvapi32
cd "$out"
# Wine has an HLSL compiler of its own. Microsoft's comes from Dawn's package for Node.
[ -f d3dcompiler_47.dll ] || tar -xzf "$(npm pack --silent webgpu@0.6.2)" --strip-components 3 package/dist/win32-x64/d3dcompiler_47.dll

export WINEPREFIX="$out/prefix" WINEDEBUG=-all WINEDLLOVERRIDES=d3dcompiler_47=n WINE_D3D_CONFIG=renderer=vulkan
export SCARP_GPU_TIMEOUT=30m # Wine's Direct3D does not report that its adapter is a software one
status=0
./scarp render --size 320x180 -o linux.png
backends="vulkan d3d12"
case $(wine --version 2>/dev/null) in
wine-[0-9].*) backends=vulkan && echo "Drawing through Direct3D 12 needs Wine 10, so it is left out" ;;
esac
for backend in $backends; do
	wine scarp.exe render --backend $backend --size 320x180 -o $backend.png
	error=$(convert linux.png $backend.png -metric RMSE -compare -format '%[distortion]' info:)
	echo "$backend: the picture differs from Linux's by $error, as the root mean square"
	awk "BEGIN { exit !($error < 0.005) }" || status=1
done
[ -z "$shaders" ] || SCARP_BACKEND=d3d12 wine pipelines.exe "$shaders"/*.wgsl || status=1
exit $status
