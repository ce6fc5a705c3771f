package ply_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"testing"
)

// scan returns a file of coloured triangles, in more than one block. Before it is written, change may alter any number.
func scan(format string, change func(vertices [][6]float32, faces [][]int32)) string {
	const n = 130
	var vertices [][6]float32
	var faces [][]int32
	for i := range int32(n * n) {
		vertices = append(vertices, [6]float32{float32(i % n), float32(i*i%5) / 4, float32(i / n), float32(i % 256), 7, 255})
		if i%n < n-1 && i/n < n-1 {
			faces = append(faces, []int32{i, i + n, i + 1})
		}
	}
	change(vertices, faces)
	file := fmt.Appendf(nil, "ply\nformat %s 1.0\nelement vertex %d\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n"+
		"property float x\nproperty float y\nproperty float z\nelement face %d\nproperty list uchar int vertex_indices\nend_header\n", format, len(vertices), len(faces))
	order := map[string]binary.AppendByteOrder{"binary_little_endian": binary.LittleEndian, "binary_big_endian": binary.BigEndian}[format]
	for _, v := range vertices {
		if order == nil {
			file = fmt.Appendln(file, v[3], v[4], v[5], v[0], v[1], v[2])
			continue
		}
		file = append(file, byte(v[3]), byte(v[4]), byte(v[5]))
		for _, x := range v[:3] {
			file = order.AppendUint32(file, math.Float32bits(x))
		}
	}
	for _, f := range faces {
		if order == nil {
			list := fmt.Sprint(f)
			file = fmt.Appendln(file, len(f), list[1:len(list)-1])
			continue
		}
		file = append(file, byte(len(f)))
		for _, index := range f {
			file = order.AppendUint32(file, uint32(index))
		}
	}
	return string(file)
}

func TestBinaryScansAgreeWithASCII(t *testing.T) {
	for name, change := range map[string]func([][6]float32, [][]int32){
		"triangles":   func([][6]float32, [][]int32) {},
		"a late quad": func(_ [][6]float32, faces [][]int32) { faces[16500] = append(faces[16500], 0) },
	} {
		want := reader.Read(t, "a.ply", scan("ascii", change))
		for _, format := range []string{"binary_little_endian", "binary_big_endian"} {
			if got := reader.Read(t, "a.ply", scan(format, change)); !reflect.DeepEqual(got, want) {
				t.Errorf("%s: %s differs from ASCII", name, format)
			}
		}
	}
}

func TestFaultsInBinaryScansAreNamed(t *testing.T) {
	for want, change := range map[string]func([][6]float32, [][]int32){
		"vertex 16400 of 16900: position":             func(vertices [][6]float32, _ [][]int32) { vertices[16400][1] = float32(math.Inf(1)) },
		"face 16400 of 16641: vertex index -1":        func(_ [][6]float32, faces [][]int32) { faces[16400][1] = -1 },
		"face 16400: vertex index 16900 is out of ra": func(_ [][6]float32, faces [][]int32) { faces[16400][2] = 16900 },
	} {
		reader.WantError(t, want, "a.ply", scan("binary_little_endian", change))
	}
	whole := scan("binary_little_endian", func([][6]float32, [][]int32) {})
	reader.WantError(t, "truncated", "a.ply", whole[:len(whole)-1])
}
