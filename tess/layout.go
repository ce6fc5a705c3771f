package tess

import (
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
)

// Vertex is the layout of the vertex buffer.
type Vertex struct {
	Position [3]float32 // metres from the eye
	Root     uint32     // the root patch that it lies on
	Data     [3]float32 // the Point.data that the source gave it
	Patch    uint32     // a hash that is the same for all vertices of a patch
}

// VertexAttributes describes [Vertex] to a render pipeline.
func VertexAttributes() []gpu.Attribute {
	return []gpu.Attribute{gpu.Float3, gpu.Uint32, gpu.Float3, gpu.Uint32}
}

// TriangleDispatch is the byte offset, in a tessellator's Draw, of a dispatch with a workgroup for every 64 triangles drawn.
const TriangleDispatch = 5 * wordBytes // after the five arguments of the draw

// Sizes in bytes of what the shaders keep in buffers.
const (
	wordBytes          = 4
	vertexBytes        = int(unsafe.Sizeof(Vertex{}))
	patchSlotBytes     = int(unsafe.Sizeof(patchSlot{}))
	localTriangleBytes = wordBytes
	stateBytes         = int(unsafe.Sizeof(stateCounters{})) + (stateHistograms*importanceBins+memorySlots)*wordBytes
	drawBytes          = TriangleDispatch + 3*wordBytes
	dispatchBytes      = 4 * wordBytes // three counts of workgroups, padded to a vec4u
)

const (
	// importanceBins is the length of each histogram of importance. At 16 bins an octave, it spans scales from 1 to 2^32.
	importanceBins = 512
	// stateHistograms is how many of those the state has.
	stateHistograms = 3
	// memorySlots is the length of the state's table of remembered scales, which is indexed by [View.Memory].
	memorySlots = MaxMemory + 1
	// localIndexBits is the width of a vertex's index within its patch, so that a triangle fits in a word.
	localIndexBits = 10
	// domainOne is 1 in fixed-point domain coordinates. It is part of the interface of sources, where it is
	// DOMAIN_ONE in wgsl/tess/types.wgsl, and a test checks that the two agree.
	domainOne = 1 << 30
)

// stateCounters is TessState in wgsl/tess/state.wgsl, up to its first histogram.
type stateCounters struct {
	Scale                                                             float32
	ScaleBin, ScaleIsFinal, RoundsBegun, NextRunBin                   uint32
	EmitLimit, AttemptsMade, LimitTooLow, LimitTooHigh, RunIsFinished uint32
	RootsPerBatch, SplitPatchesPerBatch                               uint32
	BatchedRoots, BatchedPatches, VerticesToEvaluate                  uint32
	Blocks                                                            uint32
	Padding                                                           [16]uint32
	VisibleRoots, LargeRoots, SmallRoots, UndividedRoots              uint32
	Patches, Triangles, Vertices                                      uint32
}

// patchSlot is PatchSlot in wgsl/tess/buffers.wgsl.
type patchSlot struct {
	_      [80]byte // a StoredPatch, which Go never reads
	Output outputRange
}

// outputRange is OutputRange in wgsl/tess/buffers.wgsl.
type outputRange struct{ FirstVertex, FirstTriangle, Vertices, Triangles uint32 }

// dispatchSlot is an index into the buffer of indirect dispatch arguments.
type dispatchSlot int

const (
	blockDispatch  dispatchSlot = iota // a workgroup for each block
	batchDispatch                      // a workgroup for each batch of patches
	patchDispatch                      // a thread for each patch
	vertexDispatch                     // a thread for each vertex
	dispatchSlots
)

// offset returns the slot's position in bytes.
func (s dispatchSlot) offset() int { return int(s) * dispatchBytes }
