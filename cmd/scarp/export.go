package main

import (
	"cmp"
	"math"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/fileformat"
	"github.com/scarp3d/scarp/internal/fileformat/meshformat"
	"github.com/scarp3d/scarp/internal/tool/cli"
	"github.com/scarp3d/scarp/internal/tool/modelfile"
	"github.com/scarp3d/scarp/internal/tool/output"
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
	path := flags.StringP("output", "o", "", "the `file` to write: "+meshformat.WriteList())
	flags.Float64Var(&options.Tolerance, "tolerance", 0, "the error allowed everywhere, in `metres`; without it the camera decides")
	flags.BoolVar(&options.Solid, "solid", false, "close a terrain with walls and a flat base")
	flags.BoolP("quiet", "q", false, "show no progress")
	cli.Complete(command, "output", cli.Files(fileformat.WithoutDots(meshformat.WriteExtensions())...))
	size := cli.SizeFlag(command, "1280x720", "without --tolerance, the `WxH` of the picture whose detail is wanted")
	open := cli.DocumentFlags(command)

	command.RunE = func(_ *cobra.Command, args []string) (err error) {
		switch {
		case *path == "":
			return cli.Usagef("name the mesh to write, as in -o surface.glb")
		case !meshfile.CanWrite(*path):
			return cli.Usagef("%s: the mesh must be %s", *path, meshformat.WriteList())
		case flags.Changed("tolerance") && !(options.Tolerance > 0 && options.Tolerance <= math.MaxFloat32):
			return cli.Usagef("--tolerance %g: give a distance in metres, above 0", options.Tolerance)
		}
		options.Scatter = meshformat.ByExtension(*path).WritesInstances
		options.Width, options.Height, err = size()
		if err != nil {
			return err
		}
		document, err := open(args)
		if err != nil {
			return err
		}
		file := output.Named(*path, "the mesh to write (-o)")
		build, guard, err := cli.BuildToWrite(command, document, file)
		if err != nil {
			return err
		}
		if options.Solid && build.Scene.Terrain == nil {
			return cli.Usagef("--solid closes a terrain, and %s is not one", cmp.Or(strings.Join(args, ""), "the scene"))
		}
		if err := prepare(command, build.Scene); err != nil {
			return err
		}
		return withRenderer(func(renderer *scarp.Renderer) error {
			model, err := renderer.ExportContext(command.Context(), build.Scene, options)
			if err != nil {
				return err
			}
			cli.PrintNotes(command, model.Notes...)
			notes, err := modelfile.Save(guard, file, model)
			cli.PrintNotes(command, notes...)
			return err
		})
	}
	return command
}
