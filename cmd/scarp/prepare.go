package main

import (
	"github.com/scarp3d/scarp"
	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
)

// prepare builds the levels of detail of a scene's large meshes, and shows the progress unless the command has --quiet set.
func prepare(command *cobra.Command, scene *scarp.Scene) error {
	const steps = 100
	quiet, _ := command.Flags().GetBool("quiet") // every command that draws has it
	bar := newProgress(steps, quiet, progressbar.OptionSetPredictTime(true))
	defer bar.end()
	return scarp.Prepare(command.Context(), scene, func(share float64) { bar.show("levels of detail", int(share*steps)) })
}
