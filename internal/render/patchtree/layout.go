package patchtree

import (
	"unsafe"

	"github.com/scarp3d/scarp/internal/render/pass"
)

const (
	runRoots  = 64 // the most in a run, which is also the threads of classify_roots
	nodeLists = 7
	maxRounds = 4
)

// Some of the lists of nodes, as in wgsl/render/patchtree/state.wgsl.
const (
	toClassify, toSplit  = 0, 1
	toDice, toDiceIfSeen = 3, 4
	toEvaluate           = 5
)

// Sizes in bytes of what the shaders keep in buffers.
const (
	wordBytes           = 4
	nodeBytes           = 112
	vertexBytes         = int(unsafe.Sizeof(packedVertex{}))
	triangleBytes       = 8
	topologyVertexBytes = 12
	stateBytes          = int(unsafe.Sizeof(state{}))
)

// packedVertex is PackedVertex in wgsl/render/patchtree/format.wgsl.
type packedVertex struct {
	Position [3]float32
	Data     uint32
}

// runSettings is RunSettings in wgsl/render/patchtree/state.wgsl, which describes the fields.
type runSettings struct {
	Padding                                        [4]uint32
	MaskCounts                                     [4]uint32
	MaskAxes                                       [2][4]float32
	MaskGrids                                      [MaskGrids][4]float32
	MaskRows                                       [MaskGrids][MaskSide]uint32
	PreviousClip                                   [16]float32
	Shift                                          [3]float32
	Travel                                         float32
	PreviousSize                                   [2]float32
	Zoom, Speed                                    float32
	Scale, ThresholdBias, MaxMargin, PatchOctaves  float32
	Limit, Rounds                                  uint32
	NodeCapacity, VertexCapacity, TriangleCapacity uint32
	CurrentHalf, NewTerrain, NewMeshes             uint32
	Occlusion, HizColumns, Tags, Inherits          uint32
	MorePadding                                    [3]uint32
	DropsHidden                                    uint32
}

// round is Round in that module.
type round struct {
	Nodes, Vertices, Triangles, Roots, TopImportance uint32
	Lengths                                          [nodeLists]uint32
	Padding                                          [20]uint32
}

// state is TreeState in that module, up to its lists.
type state struct {
	stateCounts
	Rounds [maxRounds]round
}

type stateCounts struct {
	Scale             float32
	KeptNodes, Broken uint32
	FirstScale        float32
	Peaks             [4]uint32

	FirstOctave, Restarted   uint32
	Listed                   [2]uint32
	Buckets                  [2 * pass.DepthBuckets]uint32
	InheritedScale, CutScale float32
	Padding                  [2]uint32

	Emitted, Patches, SampledOctaves, Samples uint32
	MorePadding                               [28]uint32
}

// resetOffset is where the part of the state starts that does not outlast a run.
const resetOffset = int(unsafe.Offsetof(state{}.FirstOctave))
