package cut

import (
	"math"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene"
	gpucluster "github.com/scarp3d/scarp/internal/gpuscene/cluster"
	"github.com/scarp3d/scarp/internal/render/pass"
)

// Capacity is what the buffers hold. It follows from the scene, the picture's size and the budget, so no view overflows it.
type Capacity struct {
	Instances, Triangles int

	blocks, candidates int
	budget             int
}

const (
	// maxInstances is what the buffer of vertices has room for after the patch tree's.
	maxInstances  = (gpu.MaxStorageBinding/16 - 1<<pass.VertexIndexBits) / Rows
	maxCandidates = 1 << 19
	// scatterBlocks is several times what a scatter has in a usual view.
	scatterBlocks = 8192
	// leastTriangles is drawn whatever the budget, so that a tiny one does not thin objects that are plain to see.
	leastTriangles = 1 << 16
)

// CapacityFor returns the capacity for a scene's clusters in the frame's picture.
func CapacityFor(c *pass.Context, scene *gpuscene.Clusters) Capacity {
	// The triangles and the scattered copies that a pixel can need, with an error of one pixel.
	const trianglesPerPixel, copiesPerPixel, leastCopies = 16, 0.4, 1 << 14
	// A power of four, so that a governor's changes of the error leave the buffers alone.
	pixels := float64(c.Camera.Output.X*c.Camera.Output.Y) * math.Pow(4, max(math.Floor(-math.Log2(c.Tessellation.ErrorPx)-0.6)+1, 0))
	objects := scene.Table.Objects
	own := Capacity{Instances: objects, blocks: blocksOf(objects), budget: min(c.Tessellation.Budget, int(trianglesPerPixel*pixels)+4*leastTriangles)}
	if scene.Scatter != nil {
		own.Instances, own.blocks = objects+leastCopies+int(copiesPerPixel*pixels), own.blocks+scatterBlocks
	}
	own.Instances = min(own.Instances, maxInstances)
	// There is a quarter more for what the second phase adds, and for the least triangles of the instances.
	own.Triangles = min(scene.Triangles+2*objects, max(own.budget, 2*leastTriangles)*5/4)
	own.candidates = max(min(scene.Nodes, maxCandidates, max(own.budget/4, 1<<16)), 1)
	return own
}

func blocksOf(objects int) int {
	const size = gpucluster.CellObjects * gpucluster.CellObjects
	return (objects + size - 1) / size
}

// TreeBudget returns the part of a budget that the patch tree may use.
func TreeBudget(budget int, scene *gpuscene.Clusters) int {
	return budget - min(scene.Triangles, budget/leastShare)
}

// lists returns where each list starts and its capacity, and the items of all.
func (c *Capacity) lists() (spans [lists][4]uint32, items int) {
	packets := c.Triangles/packetTriangles + min(c.Instances+c.candidates, c.Triangles)
	for i, capacity := range [lists]int{blockList: c.blocks, cellList: c.blocks * threads, candidateList: c.candidates, packetList: packets, queueList: c.candidates, queueList + 1: c.candidates} {
		spans[i], items = [4]uint32{uint32(items), uint32(capacity)}, items+capacity
	}
	return spans, items
}

// limit fills in what a run may use.
func (c *Capacity) limit(s *settings, scene *gpuscene.Clusters) {
	const (
		instanceFill          = 0.9 // since their load is an estimate
		leastTrianglesShare   = 0.6 // of the budget
		trianglesPerCandidate = 48  // well under what is usual
	)
	s.Lists, _ = c.lists()
	s.Budget, s.InstanceCapacity, s.TriangleCapacity = uint32(c.budget), uint32(c.Instances), uint32(c.Triangles)
	s.TriangleLoad = float32(fullLoad / max(leastTrianglesShare*float64(c.budget), leastTriangles))
	if scene.Scatter != nil || scene.Table.Objects > c.Instances {
		s.InstanceLoad = float32(fullLoad / (instanceFill * float64(c.Instances)))
	}
	s.EstimateLimit = math.MaxUint32
	if scene.Nodes > c.candidates {
		s.EstimateLimit = uint32(c.candidates * trianglesPerCandidate / estimateUnit)
	}
}
