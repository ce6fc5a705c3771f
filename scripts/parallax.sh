#!/bin/sh
# Renders the picture of docs/parallax.md: scripts/parallax.sh [SCARP [FOLDER [SIZE]]]
set -eu
scarp=${1:-go run ./cmd/scarp}
out=${2:-docs/images}
scene=$(mktemp -d)
trap 'rm -r "$scene"' EXIT

# The camera is orthographic, so every tile is seen from 60 degrees off its normal.
cat > "$scene/modes.toml" <<EOF
version = 1
camera = { eye = [0, 10, 17.32], target = [0, 0, 0], orthographic = true, span = 2.1 }
sun = { azimuth = 250, elevation = 32 }
sky = { background = "color", background_color = [0.02, 0.02, 0.02] }

[material]
source = "builtin:stones"
mapping = "uv"
uv.scale = [0.25, 0.5]
relief = 0.16
midlevel = 0.6
EOF

# tile X Z MODE DISPLACE
tile() {
	cat >> "$scene/modes.toml" <<EOF

[[objects]]
source = "shape:plane"
scale = [0.5, 1, 1]
position = [$1, 0, $2]
material = { parallax.mode = "$3", displace = $4 }
EOF
}
tile -1.56 -1.06 off false
tile -0.52 -1.06 offset-limited false
tile 0.52 -1.06 offset false
tile 1.56 -1.06 steep false
tile -1.56 1.06 occlusion false
tile -0.52 1.06 relief false
tile 0.52 1.06 exact false
tile 1.56 1.06 occlusion true

mkdir -p "$out"
$scarp render "$scene/modes.toml" --size "${3:-1200x600}" -o "$out/parallax.jpg"
