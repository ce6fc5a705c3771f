package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// release is the version of this source. scripts/dist.sh reads it too.
const release = "0.1.0"

// version returns the release with Go's build information, such as a commit between releases.
func version() string {
	built := ""
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" && info.Main.Version != "" {
		built = info.Main.Version + ", "
	}
	return fmt.Sprintf("%s (%s%s, %s/%s)", release, built, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
