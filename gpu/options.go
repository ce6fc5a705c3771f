package gpu

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/scarp3d/scarp/gpu/internal/driver"
)

// Options say how to open a device. A field that is not set comes from the environment variable in its comment.
type Options struct {
	// Adapter (SCARP_ADAPTER) is an index into [Adapters], a [Info.Kind], or part of a name in any case.
	// Of several that match, the first is taken.
	Adapter string
	// Backend (SCARP_BACKEND) is "vulkan", "metal" or "d3d12".
	Backend string
	// Timeout (SCARP_GPU_TIMEOUT, such as "90s") is how long the GPU may go without finishing any work before
	// a wait fails with [ErrTimeout]. The default is 1 minute; 5 minutes in a browser; and 30 minutes on a software adapter.
	Timeout time.Duration
}

// resolved fills unset fields from the environment, and normalises the names.
func (o Options) resolved() (_ Options, err error) {
	o.Adapter = strings.TrimSpace(cmp.Or(o.Adapter, os.Getenv("SCARP_ADAPTER")))
	o.Backend = strings.ToLower(strings.TrimSpace(cmp.Or(o.Backend, os.Getenv("SCARP_BACKEND"))))
	if o.Backend == "dx12" { // as wgpu spells it
		o.Backend = driver.Direct3D12
	}
	if text := strings.TrimSpace(os.Getenv("SCARP_GPU_TIMEOUT")); o.Timeout == 0 && text != "" {
		o.Timeout, err = time.ParseDuration(text)
		if err != nil || o.Timeout <= 0 {
			return o, fmt.Errorf("SCARP_GPU_TIMEOUT is %q: give a time above zero with its unit, such as 90s or 10m", text)
		}
	}
	if o.Timeout < 0 {
		return o, fmt.Errorf("the GPU's timeout of %v is negative", o.Timeout)
	}
	return o, nil
}

// Choose returns the index of the adapter that [OpenWith] would open, given the result of [Adapters].
// If none matches, the error lists them.
func (o Options) Choose(adapters []Info) (int, error) {
	o, err := o.resolved()
	if err != nil {
		return 0, err
	}
	infos := make([]driver.AdapterInfo, len(adapters))
	for i, adapter := range adapters {
		infos[i] = driver.AdapterInfo(adapter)
	}
	return driver.Options(o).Choose(infos)
}
