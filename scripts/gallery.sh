#!/bin/sh
# Renders the pictures of the README and the docs: scripts/gallery.sh [SCARP [FOLDER]]
set -eu
scarp=${1:-go run ./cmd/scarp}
out=${2:-docs/images}
stones="--eye -2068,962.8,164 --target 752,500,-1476 --fov 55 --set sun.azimuth=160"

mkdir -p "$out"
$scarp render --size 1600x800 -o "$out/landscape.jpg"
$scarp render --size 1200x750 $stones -o "$out/stones.jpg"
$scarp render --size 1200x750 $stones --view wireframe --set tessellation.error_px=8 -o "$out/wireframe.jpg"
