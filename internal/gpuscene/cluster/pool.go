package gpucluster

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/parallel"
)

const (
	widthBits = 12
	width     = 1 << widthBits
	// addressBits hold any texel's address.
	addressBits = widthBits + 13
	// maxFixedTexels bounds what is always in the pool. Its addresses are stored as floats.
	maxFixedTexels = 1 << 24
	// maxUnstreamedTexels is the size up to which all pages are uploaded at once.
	maxUnstreamedTexels = 32 << 20 / texelBytes
)

// Pool is some meshes' nodes and pages on the GPU.
type Pool struct {
	Texture *gpu.Texture

	meshes     []*Mesh
	limit      int     // that it was made for, in bytes
	nodes      []texel // as they are on the GPU, but for the dirty range
	dirty      span
	isStreamed bool
	room       span   // for the pages that come and go
	gaps       []span // within that
	staging    []texel

	streaming
}

// span is a range of addresses.
type span struct{ first, end int }

// page is the state of a group's page.
type page struct {
	address   int32 // or 0 if it is not in the pool
	isEnabled bool  // the group's node has the address
	isPinned  bool
	isBlocked bool // a group above it is missing
	// need is its error over what the view allows, and priority the same with less weight on what is out of view.
	need, priority float32
}

// pageOf names a page.
type pageOf struct {
	mesh  *Mesh
	group int
}

func (p pageOf) state() *page { return &p.mesh.pages[p.group] }
func (p pageOf) texels() int  { return pageTexels(&p.mesh.Hierarchy.Groups[p.group]) }

// NewPool uploads some meshes' nodes and coarsest pages, or all their pages if those are few. The meshes then belong to it.
// It takes about some bytes at most, unless those parts alone need more. The scope owns the result.
func NewPool(scope *gpu.Scope, meshes []*Mesh, limit int) (*Pool, error) {
	p := &Pool{meshes: meshes, limit: limit, nodes: make([]texel, 1)} // address 0 stands for none
	var all, fixed int
	for _, m := range meshes {
		p.nodes = m.appendNodes(p.nodes)
		for group := range m.pages {
			size := pageOf{m, group}.texels()
			all += size
			if group >= m.fixed {
				fixed += size
			}
		}
	}
	if total := len(p.nodes) + fixed; total > maxFixedTexels {
		return nil, fmt.Errorf("the coarsest levels of the scene's %d meshes take %d MB, and %d is the most", len(meshes), total*texelBytes>>20, maxFixedTexels*texelBytes>>20)
	}
	const leastRoom = 1 << 16 // for a few dozen pages
	size := len(p.nodes) + all
	p.isStreamed = size > min(maxUnstreamedTexels, limit/texelBytes)
	if p.isStreamed {
		size = min(size+size/8, max(limit/texelBytes, len(p.nodes)+fixed+leastRoom), 1<<addressBits)
	}
	rows := (size + width - 1) / width
	p.Texture = scope.Texture(gpu.TextureSpec{Label: "clusters", Width: width, Height: rows, Format: gpu.RGBA32U})
	if err := scope.Err(); err != nil {
		return nil, err
	}

	p.gaps = []span{{len(p.nodes), rows * width}}
	var pages []pageOf
	for _, isFixed := range []bool{true, false} {
		for _, m := range meshes {
			for group := range m.pages {
				if group >= m.fixed == isFixed && (isFixed || !p.isStreamed) {
					pages = append(pages, pageOf{m, group})
					p.allocate(pageOf{m, group})
					p.enable(pageOf{m, group}, true)
				}
			}
		}
	}
	for _, m := range meshes {
		m.linkChain(p.nodes)
	}
	p.room, p.dirty = p.gaps[0], span{0, len(p.nodes)}
	return p, cmp.Or(p.upload(pages), p.flush())
}

// linkChain gives the mesh's table the first face of each level of its chain.
func (m *Mesh) linkChain(nodes []texel) {
	if m.isBare {
		m.Address = int(m.pages[0].address)
		return
	}
	levels, chain := m.levels()
	for i, l := range levels[:chain] {
		nodes[m.Address+2+i][1] = 2 * uint32(m.pages[l.first].address)
	}
}

// Holds reports whether the pool has all of some meshes, and was made for a limit.
func (p *Pool) Holds(meshes []*Mesh, limit int) bool {
	if len(meshes) == len(p.meshes) && &meshes[0] == &p.meshes[0] {
		return limit == p.limit
	}
	held := map[*Mesh]bool{}
	for _, m := range p.meshes {
		held[m] = true
	}
	if limit != p.limit || slices.ContainsFunc(meshes, func(m *Mesh) bool { return !held[m] }) || len(meshes) != len(p.meshes) {
		return false
	}
	p.meshes = meshes
	return true
}

// allocate finds room for a page in the first gap that has it, and reports whether there was one.
func (p *Pool) allocate(of pageOf) bool {
	size := of.texels()
	for i := range p.gaps {
		if gap := &p.gaps[i]; gap.end-gap.first >= size {
			of.state().address, gap.first = int32(gap.first), gap.first+size
			return true
		}
	}
	return false
}

// enable lets the GPU refine a group whose page is in the pool, or stops it.
func (p *Pool) enable(of pageOf, on bool) {
	state, at := of.state(), of.mesh.groupsAt+nodeTexels*of.group+1
	if state.isEnabled == on || of.mesh.isBare {
		return
	}
	state.isEnabled, p.nodes[at][3] = on, 0
	if on {
		p.nodes[at][3] = uint32(state.address)
	}
	if p.dirty == (span{}) {
		p.dirty = span{at, at + 1}
	}
	p.dirty = span{min(p.dirty.first, at), max(p.dirty.end, at+1)}
}

// upload encodes some pages that have addresses, and writes them.
func (p *Pool) upload(pages []pageOf) error {
	const batchPages = 256
	for batch := range slices.Chunk(pages, batchPages) {
		var starts [batchPages + 1]int
		for i, of := range batch {
			starts[i+1] = starts[i] + of.texels()
		}
		p.staging = slices.Grow(p.staging[:0], starts[len(batch)])[:starts[len(batch)]]
		parallel.For(len(batch), func(i int) { batch[i].mesh.encodePage(batch[i].group, p.staging[starts[i]:starts[i+1]]) })
		first := 0
		for i, of := range batch { // neighbours are written together
			if i+1 == len(batch) || int(batch[i+1].state().address) != int(of.state().address)+of.texels() {
				if err := p.write(int(batch[first].state().address), p.staging[starts[first]:starts[i+1]]); err != nil {
					return err
				}
				first = i + 1
			}
		}
	}
	return nil
}

// flush writes the nodes that have changed.
func (p *Pool) flush() error {
	dirty := p.dirty
	p.dirty = span{}
	return p.write(dirty.first, p.nodes[dirty.first:dirty.end])
}

// write copies some texels to an address: the rest of a row, then whole rows, and then the start of one.
func (p *Pool) write(address int, texels []texel) error {
	for len(texels) > 0 {
		at, size := image.Pt(address%width, address/width), image.Pt(min(len(texels), width-address%width), 1)
		if size.X == width {
			size.Y = len(texels) / width
		}
		count := size.X * size.Y
		if err := p.Texture.WriteRect(0, 0, image.Rectangle{Min: at, Max: at.Add(size)}, gpu.Bytes(texels[:count])); err != nil {
			return err
		}
		address, texels = address+count, texels[count:]
	}
	return nil
}
