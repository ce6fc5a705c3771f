package gltf

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	schema "github.com/qmuntal/gltf"

	"github.com/scarp3d/scarp/mesh/internal/source"
)

// componentType is one of OpenGL's codes for a type of number.
type componentType int

const (
	typeInt8    componentType = 5120
	typeUint8   componentType = 5121
	typeInt16   componentType = 5122
	typeUint16  componentType = 5123
	typeUint32  componentType = 5125
	typeFloat32 componentType = 5126
)

// component is how to read one type of number.
type component struct {
	size     int
	one      float64 // The stored value that means 1 in a normalised accessor.
	unsigned bool
	read     func([]byte) float64
}

var le = binary.LittleEndian

var components = map[componentType]component{
	typeInt8:    {1, math.MaxInt8, false, func(b []byte) float64 { return float64(int8(b[0])) }},
	typeUint8:   {1, math.MaxUint8, true, func(b []byte) float64 { return float64(b[0]) }},
	typeInt16:   {2, math.MaxInt16, false, func(b []byte) float64 { return float64(int16(le.Uint16(b))) }},
	typeUint16:  {2, math.MaxUint16, true, func(b []byte) float64 { return float64(le.Uint16(b)) }},
	typeUint32:  {4, math.MaxUint32, true, func(b []byte) float64 { return float64(le.Uint32(b)) }},
	typeFloat32: {4, 1, false, func(b []byte) float64 { return float64(math.Float32frombits(le.Uint32(b))) }},
}

var sparseIndexTypes = map[schema.ComponentType]componentType{
	schema.ComponentUbyte: typeUint8, schema.ComponentUshort: typeUint16, schema.ComponentUint: typeUint32,
}

// accessor reads elements in place. Opening it has checked that all count elements lie inside data.
type accessor struct {
	component
	count, width, stride int
	normalized           bool
	data                 []byte    // Nil where all elements are zero.
	sparseIndices        *accessor // Increasing.
	sparseValues         *accessor
}

// accessor opens accessor i, which must have one of the given types.
func (r *reader) accessor(i int, types ...schema.AccessorType) (*accessor, error) {
	j, err := item(r.doc.Accessors, i, "accessor")
	if err != nil {
		return nil, err
	}
	if !slices.Contains(types, j.Type) {
		return nil, fmt.Errorf("accessor %d is %v, not %v", i, j.Type, types[0])
	}
	if a, ok := r.accessors[i]; ok {
		return a, nil
	}
	a, err := r.open(j)
	if err != nil {
		return nil, fmt.Errorf("accessor %d: %w", i, err)
	}
	r.accessors[i] = a
	return a, nil
}

func (r *reader) open(j *accessorJSON) (*accessor, error) {
	c, ok := components[j.ComponentType]
	if !ok {
		return nil, fmt.Errorf("unknown component type %d", j.ComponentType)
	}
	a := &accessor{component: c, count: j.Count, width: j.Type.Components(), normalized: j.Normalized && j.ComponentType != typeFloat32}
	if a.count < 0 {
		return nil, fmt.Errorf("its count of %d is negative", a.count)
	}
	if j.BufferView != nil {
		if err := r.bind(a, *j.BufferView, j.ByteOffset); err != nil {
			return nil, err
		}
	} else if a.count > max(r.file.Size, maxImplicitElements) {
		return nil, fmt.Errorf("it counts %d elements, but has no buffer view", a.count)
	}
	if j.Sparse != nil {
		if err := r.bindSparse(a, j.Sparse); err != nil {
			return nil, fmt.Errorf("sparse: %w", err)
		}
	}
	return a, source.CheckCount("elements", a.count, source.MaxVertices)
}

// maxImplicitElements bounds an accessor that has no buffer view, and so is all zeros. A file of more bytes than this may have one
// element per byte.
const maxImplicitElements = 1 << 16

// bind points an accessor at its bytes.
func (r *reader) bind(a *accessor, view, offset int) error {
	data, stride, err := r.view(view)
	if err != nil {
		return err
	}
	size := a.size * a.width
	if stride == 0 {
		stride = size
	}
	if stride < size {
		return fmt.Errorf("a stride of %d bytes is less than an element's %d", stride, size)
	}
	if offset < 0 || offset > len(data) || (a.count > 0 && (len(data)-offset < size || a.count-1 > (len(data)-offset-size)/stride)) {
		return fmt.Errorf("%d elements do not fit in buffer view %d, of %d bytes", a.count, view, len(data))
	}
	a.data, a.stride = data[offset:], stride
	return nil
}

func (r *reader) bindSparse(a *accessor, s *schema.Sparse) error {
	indexType, ok := sparseIndexTypes[s.Indices.ComponentType]
	if !ok {
		return errors.New("its indices are not unsigned integers")
	}
	if s.Count < 0 {
		return fmt.Errorf("its count of %d is negative", s.Count)
	}
	indices := &accessor{component: components[indexType], count: s.Count, width: 1}
	values := &accessor{component: a.component, count: s.Count, width: a.width, normalized: a.normalized}
	if err := r.bind(indices, s.Indices.BufferView, s.Indices.ByteOffset); err != nil {
		return err
	}
	if err := r.bind(values, s.Values.BufferView, s.Values.ByteOffset); err != nil {
		return err
	}
	if err := r.chargeWork(s.Count, "triangles and sparse elements"); err != nil {
		return err
	}
	for i, previous := 0, -1; i < s.Count; i++ {
		index := indices.index(i)
		if index <= previous || index >= a.count {
			return fmt.Errorf("index %d is out of order or out of range (%d elements)", index, a.count)
		}
		previous = index
	}
	a.sparseIndices, a.sparseValues = indices, values
	return nil
}

// at returns element i, padded with zeros.
func (a *accessor) at(i int) (element [4]float64) {
	if s := a.sparseIndices; s != nil {
		if j, found := sort.Find(s.count, func(j int) int { return i - s.index(j) }); found {
			return a.sparseValues.at(j)
		}
	}
	if a.data == nil {
		return element
	}
	for k := range a.width {
		element[k] = a.read(a.data[i*a.stride+k*a.size:])
		if a.normalized {
			element[k] = max(element[k]/a.one, -1)
		}
	}
	return element
}

func (a *accessor) index(i int) int { return int(a.at(i)[0]) }

// copyTo copies element i's components to the start of into. A nil accessor copies nothing.
func (a *accessor) copyTo(into []float32, i int) {
	if a == nil {
		return
	}
	element := a.at(i)
	for k := range a.width {
		into[k] = float32(element[k])
	}
}

// attributeSet opens named accessors that must agree in length. It keeps the first error.
type attributeSet struct {
	reader  *reader
	indices map[string]int
	count   int // The common length, or -1 before the first is opened.
	err     error
}

func (r *reader) attributeSet(indices map[string]int) *attributeSet {
	return &attributeSet{reader: r, indices: indices, count: -1}
}

// open returns the named accessor, or nil if there is none.
func (s *attributeSet) open(name string, types ...schema.AccessorType) *accessor {
	i, ok := s.indices[name]
	if !ok || s.err != nil {
		return nil
	}
	a, err := s.reader.accessor(i, types...)
	if err == nil && s.count >= 0 && a.count != s.count {
		err = fmt.Errorf("%d elements, where other attributes have %d", a.count, s.count)
	}
	if err != nil {
		s.err = fmt.Errorf("%s: %w", name, err)
		return nil
	}
	s.count = a.count
	return a
}
