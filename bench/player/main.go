// Player is the child process that scarp bench --release compares with. scripts/player.sh builds it against any commit.
package main

import (
	"fmt"
	"os"

	"github.com/scarp3d/scarp/internal/tool/bench/player"
	"github.com/scarp3d/scarp/internal/tool/bench/workload"
)

// commit is set by the linker.
var commit = "a working tree"

func main() {
	if len(os.Args) > 1 {
		fmt.Fprintf(os.Stderr, "This is the benchmark's player for %s. Run it through scarp bench --release %s\n", commit, os.Args[0])
		os.Exit(2)
	}
	if err := player.Serve(os.Stdin, os.Stdout, commit, workload.All()); err != nil {
		fmt.Fprintln(os.Stderr, "player:", err)
		os.Exit(1)
	}
}
