package export

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"unsafe"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene"
	gpuscatter "github.com/scarp3d/scarp/internal/gpuscene/scatter"
	"github.com/scarp3d/scarp/internal/gpuutil/bind"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/tess"
	"github.com/scarp3d/scarp/wgsl"
)

const (
	// maxCopies is as many instances as the mesh readers accept.
	maxCopies = 1_000_000
	// maxPlaces bounds the places that the rules are asked about.
	maxPlaces = 1 << 26
)

// exportedCopy is ExportedCopy in wgsl/export/scatter.wgsl: the columns of a transform, each with a coordinate of its origin from the eye;
// and a colour, with 1 if the copy exists.
type exportedCopy struct {
	Columns [3][4]float32
	Color   [4]float32
}

// addScatter adds a mesh for each of a request's scatters, with an instance for each copy.
func (e *extractor) addScatter(ctx context.Context, r gpuscene.Request, builder *modelBuilder) error {
	r.Objects, r.Culling, r.Still, r.Camera.Eye = nil, tess.Culling{}, true, vec.V3{}
	all, err := e.findCopies(ctx, &r, maxCopies-len(builder.model.Instances))
	if err != nil {
		return err
	}
	for i, copies := range all {
		if len(copies) == 0 {
			continue
		}
		source, own := r.Scatter[i], r
		object := &gpuscene.Object{Mesh: source.Mesh, Transform: mesh.Identity(), Materials: slices.Clone(source.Materials)}
		for k := range object.Materials {
			object.Materials[k].Displace = false
		}
		const undivided = 1e30 // a tolerance that divides no face
		own.Terrain, own.Objects, own.Tolerance = nil, []*gpuscene.Object{object}, undivided
		if err := e.addSite(ctx, own, builder); err != nil {
			return err
		}
		builder.EndInstancedMesh(copies)
	}
	return nil
}

// findCopies returns those of each scatter, row by row, up to a limit on all.
func (e *extractor) findCopies(ctx context.Context, r *gpuscene.Request, limit int) ([][]mesh.Instance, error) {
	const batchCells = 1 << 18
	if err := e.scene.Update(r); err != nil {
		return nil, err
	}
	if err := e.scene.Place(r, nil); err != nil || e.scene.Clusters() == nil {
		return nil, err
	}
	grids := e.scene.Clusters().Scatter.Grids
	all := make([][]mesh.Instance, len(grids))
	for i, g := range grids {
		if g.Columns*g.Rows > maxPlaces {
			return nil, fmt.Errorf("scatter %d has %d places, and an export can go through %d: lower its density", i, g.Columns*g.Rows, maxPlaces)
		}
		for first := 0; first < g.Columns*g.Rows; first += batchCells {
			found, err := e.copiesIn(i, g.Columns, first, min(batchCells, g.Columns*g.Rows-first))
			if err != nil || ctx.Err() != nil {
				return nil, cmp.Or(context.Cause(ctx), err)
			}
			for _, c := range found {
				if c.Color[3] != 0 {
					all[i], limit = append(all[i], c.instance()), limit-1
				}
			}
			if limit < 0 {
				return nil, fmt.Errorf("scatter %d brings the copies to more than %d, which is the limit of an export: lower its density", i, maxCopies)
			}
		}
	}
	return all, nil
}

func (c *exportedCopy) instance() mesh.Instance {
	instance := mesh.Instance{Transform: mesh.Identity()}
	for k, column := range c.Columns {
		for row := range 3 {
			instance.Transform[4*k+row] = float64(column[row])
		}
		instance.Transform[12+k] = float64(column[3])
	}
	if c.Color != [4]float32{1, 1, 1, 1} {
		instance.Color = &[3]float64{float64(c.Color[0]), float64(c.Color[1]), float64(c.Color[2])}
	}
	return instance
}

// copiesIn runs the kernel on some consecutive cells of a scatter's grid.
func (e *extractor) copiesIn(scatter, columns, first, count int) ([]exportedCopy, error) {
	const workgroupSize = 64
	device, workgroups := e.scene.Device(), (count+workgroupSize-1)/workgroupSize
	scope := device.NewScope()
	defer scope.Release()
	buffer := scope.Buffer("scattered copies", workgroups*workgroupSize*int(unsafe.Sizeof(exportedCopy{})), gpu.Storage)
	own := bind.New(scope, bind.Set{
		"cells":  bind.Words(scope, "cells", uint32(columns), uint32(scatter), uint32(first%columns), uint32(first/columns)),
		"copies": gpu.ReadWrite(buffer), "object_table": gpu.ReadOnly(e.scene.Clusters().Table.Buffer),
	})
	groups := append([]*gpu.Bindings{own.Bindings}, e.scene.Groups()...)
	shape, _ := e.scene.ShapeProgram()
	program := wgsl.Program{Constants: shape.Constants, Files: shape.Files}.With(gpuscatter.Program()).With(own.Numbers).With(wgsl.Program{
		Imports: []string{"export/scatter"}, Constants: map[string]any{"EXTRACT_WORKGROUP_SIZE": workgroupSize},
	})
	kernel := scope.Kernel(program.Compile(scope), "find_copies", groups...) // the device caches it
	c := device.Begin()
	c.Fail(scope.Err())
	c.Dispatch(kernel, workgroups, groups...)
	if err := c.Submit(); err != nil {
		return nil, err
	}
	return gpu.ReadAs[exportedCopy](buffer, count)
}
