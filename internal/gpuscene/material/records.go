package gpumaterial

import (
	"errors"
	"image"
	"math/bits"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/vec"
)

// record is a texel of the texture that wgsl/gpuscene/material/records.wgsl reads. That has, in order:
//
//   - for each number of a packed map, maxMips records for the layer with that number, and as many for the height map;
//   - if the materials do not fit in the uniform buffers, each material and its extension;
//   - and from the start of a row, their different projection origins, if those do not fit in the materials' uniform buffer either.
type record [4]uint32

const (
	recordsPerRow      = 1024
	recordsPerOrigin   = 2
	uniformRecords     = int(unsafe.Sizeof(materialUniform{}) / unsafe.Sizeof(record{}))
	uniformOrigins     = uniformMaterials * uniformRecords / recordsPerOrigin
	recordsPerMaterial = int(unsafe.Sizeof(materialRecords{}) / unsafe.Sizeof(record{}))
)

type materialRecords struct {
	materialUniform
	extension extensionUniform
}

// mapSizes is MapSizes in wgsl/gpuscene/material/table.wgsl.
type mapSizes struct {
	Heights        [2]float32
	HeightsMinSide float32
	FirstMaterial  uint32
	Color          [2]float32
	Unused         [2]uint32
}

func (t *Table) materialsInTexture() bool { return len(t.materials) > uniformMaterials }

// originsInTexture is the last resort, since a write to a texture allocates.
func (t *Table) originsInTexture() bool { return len(t.origins.scales) > uniformOrigins }

// writeRecords uploads all that does not depend on the eye, apart from the maps and the surface functions' parameters.
func (t *Table) writeRecords(extensions []extensionUniform) error {
	colors, heights := t.colors.Value(), t.heights
	firstMaterial := 2 * maxMips * max(len(colors.packed), len(heights.packed))
	t.originRow = divideUp(firstMaterial, recordsPerRow)
	originRows, firstOrigin := 0, 0
	if t.materialsInTexture() {
		t.originRow = divideUp(firstMaterial+recordsPerMaterial*len(t.uniforms), recordsPerRow)
	}
	if t.originsInTexture() {
		originRows, firstOrigin = divideUp(recordsPerOrigin*len(t.origins.scales), recordsPerRow), t.originRow*recordsPerRow
	}
	t.origins.values = make([][recordsPerOrigin][4]float32, max(len(t.origins.scales), originRows*recordsPerRow/recordsPerOrigin))
	if err := t.bind(t.originRow + originRows); err != nil {
		return err
	}

	records := gpu.Bytes(make([]record, t.originRow*recordsPerRow))
	at := func(index int) []byte { return records[index*int(unsafe.Sizeof(record{})):] }
	for kind, packed := range [][][]packedMip{colors.packed, heights.packed} {
		for i, mips := range packed {
			for mip := range maxMips { // the last mip repeats, so that a shader need not count them
				copy(at((2*i+kind)*maxMips+mip), gpu.BytesOf(&mips[min(mip, len(mips)-1)]))
			}
		}
	}
	var err error
	if t.materialsInTexture() {
		for i, u := range t.uniforms {
			u.OriginU[0] = float32(firstOrigin + recordsPerOrigin*t.origins.indexes[i])
			copy(at(firstMaterial+recordsPerMaterial*i), gpu.BytesOf(&materialRecords{u, extensions[i]}))
		}
	} else {
		err = t.extensionBuffer.Write(0, gpu.Bytes(extensions))
	}
	floats := func(p image.Point) [2]float32 { return [2]float32{float32(p.X), float32(p.Y)} }
	sizes := mapSizes{
		Heights: floats(heights.size), HeightsMinSide: float32(min(heights.size.X, heights.size.Y)),
		Color: floats(colors.size), FirstMaterial: uint32(firstMaterial),
	}
	return errors.Join(err, t.sizeBuffer.Write(0, gpu.BytesOf(&sizes)), t.writeRows(0, records))
}

// writeOrigins uploads what depends on the eye. With many materials that is only their different origins.
func (t *Table) writeOrigins(eye vec.V3) error {
	t.origins.update(eye)
	switch {
	case t.originsInTexture():
		return t.writeRows(t.originRow, gpu.Bytes(t.origins.values))
	case t.materialsInTexture():
		return t.materialBuffer.Write(0, gpu.Bytes(t.origins.values))
	}
	for i, index := range t.origins.indexes {
		origin := &t.origins.values[index]
		t.uniforms[i].OriginU, t.uniforms[i].OriginV = [3]float32(origin[0][:]), [3]float32(origin[1][:])
	}
	return t.materialBuffer.Write(0, gpu.Bytes(t.uniforms))
}

func (t *Table) writeRows(first int, records []byte) error {
	rows := len(records) / (recordsPerRow * int(unsafe.Sizeof(record{})))
	if rows == 0 {
		return nil
	}
	return t.records.Value().WriteRect(0, 0, image.Rect(0, first, recordsPerRow, first+rows), records)
}

// bindingInputs is what a table's bind group depends on.
type bindingInputs struct{ colors, recordRows int }

// bind makes the bind group, with a texture of at least so many rows of records.
func (t *Table) bind(rows int) error {
	inputs := bindingInputs{t.colors.ID(), 1 << bits.Len(uint(rows))}
	_, err := t.records.Get(t.device, inputs, func(scope *gpu.Scope) (*gpu.Texture, error) {
		size := image.Pt(recordsPerRow, inputs.recordRows)
		if rows == 0 {
			size.X = 1
		}
		records, colors := scope.Texture(gpu.TextureSpec{Label: "material records", Width: size.X, Height: size.Y, Format: gpu.RGBA32U}), t.colors.Value()
		t.Bindings = scope.Bindings(
			gpu.Constants(t.materialBuffer), gpu.Sampled(colors.color), gpu.Sampled(colors.data), gpu.Sampled(t.heights.texture),
			gpu.Filter(t.sampler), gpu.Constants(t.sizeBuffer), gpu.Constants(t.extensionBuffer), gpu.Constants(t.parameterBuffer), gpu.Sampled(records))
		return records, nil
	})
	return err
}
