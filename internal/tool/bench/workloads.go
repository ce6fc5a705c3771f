package bench

import "github.com/scarp3d/scarp/internal/tool/bench/workload"

// The workloads have a package of their own, which is also compiled against the release.
type (
	// Workload is a named flight, and how it is measured.
	Workload = workload.Workload
	// Flight is a scene and a path through it.
	Flight = workload.Flight
)

// Workloads lists the benchmark's workloads.
func Workloads() []Workload { return append(workload.All(), largeScenes()...) }
