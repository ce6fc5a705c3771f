#!/bin/sh
# Translates each WGSL file in FOLDER to the Metal Shading Language, and checks the result: check.sh FOLDER
# The translations stay in build/metal. It needs x86-64 Linux, with gcc and g++.
set -eu
shaders=$(cd "$1" && pwd)
cd "$(dirname "$0")/../.."
out=build/metal
rm -rf $out
mkdir -p $out/simd

binding=$(go list -m -f '{{.Dir}}' github.com/cogentcore/webgpu)
gcc -Wall -o $out/translate scripts/metal/translate.c "$binding/wgpu/lib/linux/amd64/libwgpu_native.a" -lm -ldl -lpthread
check="g++ -std=c++20 -fsingle-precision-constant -w -I$out"
$check -x c++-header -o $out/metal_stdlib.gch scripts/metal/metal_model.h
: >$out/simd/simd.h

passed=0 failed=0
for shader in "$shaders"/*.wgsl; do
	msl=$out/$(basename "$shader" .wgsl).metal
	if $out/translate <"$shader" >"$msl" && $check -fsyntax-only -fmax-errors=3 -x c++ "$msl"; then
		passed=$((passed + 1))
	else
		failed=$((failed + 1))
		echo "$shader fails as Metal"
	fi
done
echo "$passed shaders pass as Metal, and $failed fail"
[ $failed = 0 ]
