package main

import (
	"bytes"
	"io"
	"math"
	"path/filepath"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/atomicfile"
	"github.com/scarp3d/scarp/internal/cli"
	"github.com/scarp3d/scarp/internal/export"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/mesh/meshfile"
	"github.com/spf13/cobra"
)

func exportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "export [INPUT] -o FILE",
		Short: "Write the tessellated and displaced surface as a mesh",
		Example: `  scarp export spot.obj --set material.source=gray_rocks --tolerance 0.002 -o rocky.glb
  scarp export alps.png --set terrain.cell_size=30 --tolerance 10 --solid -o alps.stl`,
	}
	var options scarp.ExportOptions
	flags := command.Flags()
	output := flags.StringP("output", "o", "", "the `file` to write: .glb, .obj, .ply or .stl")
	flags.Float64Var(&options.Tolerance, "tolerance", 0, "the error allowed everywhere, in `metres`; without it the camera decides")
	flags.BoolVar(&options.Solid, "solid", false, "close a terrain with walls and a flat base")
	size := flags.String("size", "1280x720", "without --tolerance, the `WxH` of the picture whose detail is wanted")
	load := cli.SceneFlags(command)

	command.RunE = func(_ *cobra.Command, args []string) (err error) {
		switch {
		case *output == "":
			return cli.Usagef("name the mesh to write, as in -o surface.glb")
		case !meshfile.CanWrite(*output):
			return cli.Usagef("%s: the mesh must be .glb, .obj, .ply or .stl", *output)
		case flags.Changed("tolerance") && !(options.Tolerance > 0 && options.Tolerance <= math.MaxFloat32):
			return cli.Usagef("--tolerance %g: give a distance in metres, above 0", options.Tolerance)
		}
		if options.Width, options.Height, err = cli.ParseSize(*size); err != nil {
			return err
		}
		scene, err := load(args)
		if err != nil {
			return err
		}
		if options.Solid && scene.Terrain == nil {
			return cli.Usagef("--solid closes a terrain, and %s is not one", args[0])
		}
		return withRenderer(func(renderer *scarp.Renderer) error {
			model, err := renderer.Export(scene, options)
			if err != nil {
				return err
			}
			for _, note := range model.Notes {
				command.PrintErrln("note:", note)
			}
			return writeModel(*output, model)
		})
	}
	return command
}

func writeModel(path string, model *mesh.Model) error {
	if strings.EqualFold(filepath.Ext(path), ".ply") {
		export.Seamless(model.Meshes[0])
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		return meshfile.Write(w, filepath.Base(path), model, func(name string) (io.WriteCloser, error) {
			return &sideFile{path: filepath.Join(filepath.Dir(path), name)}, nil
		})
	})
}

// sideFile is an OBJ file's material library or one of its images. It is written whole when closed.
type sideFile struct {
	bytes.Buffer
	path string
}

func (f *sideFile) Close() error {
	return atomicfile.Write(f.path, func(w io.Writer) error {
		_, err := f.WriteTo(w)
		return err
	})
}
