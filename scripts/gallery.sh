#!/bin/sh
# Renders the README's pictures: scripts/gallery.sh DATA [SCARP [FOLDER [FLAG...]]]
# DATA is laid out as for the tests. The flags go to every picture. On a software adapter, this takes an hour.
set -eu
data=$(cd "${1:?give the folder of test data}" && pwd)
scarp=${2:-go run ./cmd/scarp}
out=${3:-docs/images}
shift $(($# < 3 ? $# : 3))
flags="$*"
scenes=$(mktemp -d)
trap 'rm -r "$scenes"' EXIT
mkdir -p "$out"

# picture NAME SIZE ARGUMENT...
picture() {
	name=$1 size=$2
	shift 2
	$scarp render --size "$size" --set render.samples=16 "$@" $flags -o "$out/$name.jpg"
}

cat > "$scenes/model.toml" <<EOF
version = 1
camera = { eye = [-2.5, 1.5, -2.3], target = [0, 0.82, 0.1], fov = 33 }
sun = { azimuth = 255, elevation = 27 }
tessellation = { smoothing = "pn", error_px = 0.5 }

[[objects]]
source = "$data/meshes/spot/spot_triangulated.obj"
position = [0, 0.74, 0]
material = { source = "$data/materials/gray_rocks", mapping = "triplanar", tile_size = 1.6, relief = 0.075 }

[[objects]]
source = "shape:plane"
scale = 400
material = { source = "builtin:grass", mapping = "triplanar", variation = 0.15 }
EOF

cat > "$scenes/wall.toml" <<EOF
version = 1
camera = { eye = [1, 1.08, 0.42], target = [0.5, 1, 0], fov = 42 }
sun = { azimuth = 250, elevation = 22 }

[[objects]]
source = "shape:plane"
rotation = [90, 0, 0]
position = [-8, 1, 0]
scale = 12
material = { source = "$data/materials/red_bricks_04", displace = false, relief = 0.05, parallax.steps = 32 }
EOF

stones="--eye 2412,997.6,-368 --target 752,930,-1476 --fov 62 --set sun.azimuth=205"
picture pyrenees 1600x700 "$data/heightmaps/pyrenees.png" --set terrain.cell_size=30 --set terrain.height_scale=0.3048 \
	--eye -6000,4300,14000 --target 3000,1500,-2000 --fov 28 --set sun.azimuth=262 --set sun.elevation=6
picture landscape 1200x750
picture stones 1200x750 $stones
picture wireframe 1200x750 $stones --view wireframe --set tessellation.error_px=8
picture model 1200x750 "$scenes/model.toml"
picture wall 1200x750 "$scenes/wall.toml"
