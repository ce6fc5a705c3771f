package cut

import "unsafe"

const (
	levels  = 128
	threads = 64

	// Rows is the rows of the buffer of vertices that an instance takes.
	Rows = 5
	// packetTriangles is as many as wgsl/render/cut/emit.wgsl has bytes for in a word.
	packetTriangles = 4
	maxDepth        = 8

	// fullLoad is the load of as many instances as fit.
	fullLoad = 1 << 21
	// estimateUnit is the triangles that are counted as one, so that the sums fit a word.
	estimateUnit = 64
	// leastShare is the part of the budget that the patch tree leaves: one in this many.
	leastShare = 4

	ofObjects = 63 // in place of a scatter's number

	windPeriod = 1024.0 // seconds
	gustLength = 45.0   // metres
)

// The lists, and some of the counts, as in wgsl/render/cut/state.wgsl.
const (
	blockList, cellList, candidateList, packetList, queueList = 0, 1, 2, 3, 4
	lists                                                     = queueList + 2

	listedTriangles, clustersDrawn = 5, 8
	counts                         = 9 + maxDepth + 2
)

// What the kernel choose is asked for.
const (
	chooseThinning = iota
	chooseFirstLevel
	chooseLevel
)

// settings is CutSettings in that module, which describes the fields.
type settings struct {
	Toward                                          [4]float32
	Wind, Times                                     [2]float32
	GustPhase, Tolerance, SpacingFactor, LeastScale float32
	Blocks, FirstRow, CellsRow, ObjectsRow          uint32
	Objects, Budget, EstimateLimit                  uint32
	InstanceLoad, TriangleLoad                      float32
	InstanceCapacity, TriangleCapacity, Padding     uint32
	Lists                                           [lists][4]uint32
}

// state is CutState, up to its items.
type state struct {
	Settings                          settings
	Thinning, FirstLevel, Level, Room uint32
	Counts                            [counts]uint32
	Histogram                         [levels + 1]uint32
}

const (
	stateBytes = int(unsafe.Sizeof(state{}))
	itemBytes  = 8
)
