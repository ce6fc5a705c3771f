package main

import (
	"github.com/scarp3d/scarp/internal/tool/bench"
	"github.com/spf13/cobra"
)

// benchCommand measures Scarp alone. The program in bench/ adds the baselines, which need OpenGL.
func benchCommand() *cobra.Command { return bench.Command(nil) }
