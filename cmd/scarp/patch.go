package main

import (
	"encoding/json"
	"errors"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/tool/cli"
	"github.com/scarp3d/scarp/internal/tool/output"
	"github.com/scarp3d/scarp/tess"
	"github.com/spf13/cobra"
)

// dicedPatch is what the patch command writes.
type dicedPatch struct {
	Points    [][2]float64 `json:"points"`
	Triangles [][3]int     `json:"triangles"`

	spec tess.PatchSpec
}

func (p *dicedPatch) writeJSON(w io.Writer) error { return json.NewEncoder(w).Encode(p) }

func patchCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "patch --domain tri|quad --partition P --edges a,b,c[,d] [--inside x[,y]]",
		Short: "Dice one patch on the GPU, and print its points and triangles or draw them",
		Example: `  scarp patch --domain tri --partition integer --edges 2,3,4
  scarp patch --domain quad --partition fractional-odd --edges 3.5,8,12,5 --inside 6.2,9 -o quad.svg`,
		Args: cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags := command.Flags()
	domain := flags.String("domain", string(tess.Tri), "the patch's `shape`: tri or quad")
	partition := flags.String("partition", string(tess.DefaultSettings().Partition), "the `kind` of spacing: integer, pow2, fractional-odd or fractional-even")
	edges := flags.String("edges", "", "the `factors` of the edges u=0, v=0, then w=0 (tri) or u=1, v=1 (quad)")
	inside := flags.String("inside", "", "the inside `factors`: one (tri), or along u and along v (quad); by default the edges' mean")
	path := flags.StringP("output", "o", "", "the `file` to write, .json or .svg; by default JSON goes to standard output")
	cli.Complete(command, "domain", cli.Words("tri", "quad"))
	cli.Complete(command, "partition", cli.Words("integer", "pow2", "fractional-odd", "fractional-even"))
	cli.Complete(command, "output", cli.Files("json", "svg"))

	command.RunE = func(command *cobra.Command, _ []string) (err error) {
		patch := &dicedPatch{spec: tess.PatchSpec{Domain: tess.Domain(*domain), Partition: tess.Partition(*partition)}}
		write := map[string]func(io.Writer) error{".json": patch.writeJSON, ".svg": patch.writeSVG}[strings.ToLower(filepath.Ext(*path))]
		if write == nil && *path != "" {
			return cli.Usagef("-o %s: give a .json or .svg file", *path)
		}
		patch.spec.Edges, err = parseFactors("--edges", *edges)
		if err != nil {
			return err
		}
		patch.spec.Inside, err = parseFactors("--inside", *inside)
		if err != nil {
			return err
		}
		if err := patch.spec.Validate(); err != nil {
			return cli.Usagef("--%v", err) // the error starts with a field's name, which is also its flag's
		}
		err = withDevice(func(device *gpu.Device) (err error) {
			patch.Points, patch.Triangles, err = tess.DicePatch(device, patch.spec)
			return err
		})
		if err != nil {
			return err
		}
		if *path == "" {
			return patch.writeJSON(command.OutOrStdout())
		}
		return new(output.Guard).Write(output.Named(*path, "the file to write (-o)"), write)
	}
	return command
}

// parseFactors parses comma-separated tessellation factors. NaN and infinity are allowed.
func parseFactors(flag, text string) ([]float64, error) {
	if text == "" {
		return nil, nil
	}
	var factors []float64
	for word := range strings.SplitSeq(text, ",") {
		factor, err := strconv.ParseFloat(strings.TrimSpace(word), 64)
		if err != nil && !errors.Is(err, strconv.ErrRange) { // an overflow gives infinity, which the tessellator clamps
			return nil, cli.Usagef("%s %s: %q is not a number", flag, text, word)
		}
		factors = append(factors, factor)
	}
	return factors, nil
}
