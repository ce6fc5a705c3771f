package gpu

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Options say how to open a device. A field that is not set comes from the environment variable in its comment.
type Options struct {
	// Adapter (SCARP_ADAPTER) is an index into [Adapters], a [Info.Kind], or part of a name in any case.
	// Of several that match, the first is taken.
	Adapter string
	// Backend (SCARP_BACKEND) is "vulkan", "metal" or "d3d12".
	Backend string
	// Timeout (SCARP_GPU_TIMEOUT, such as "90s") is how long the GPU may go without finishing any work before
	// a wait fails with [ErrTimeout]. The default is a minute, 5 in a browser, and 30 on a software adapter.
	Timeout time.Duration
}

// Values of [Info.Backend].
const (
	vulkan     = "vulkan"
	metal      = "metal"
	direct3D12 = "d3d12"
)

// Values of [Info.Kind].
const (
	discrete   = "discrete"
	integrated = "integrated"
	unknown    = "unknown"
	software   = "software"
)

// The orders of preference. Direct3D 12 comes last because its shader compiler is slow.
var (
	kinds    = []string{discrete, integrated, unknown, software}
	backends = []string{vulkan, metal, direct3D12}
)

// byPreference orders adapters from the best.
func byPreference(a, b Info) int {
	return cmp.Or(
		slices.Index(kinds, a.Kind)-slices.Index(kinds, b.Kind),
		slices.Index(backends, a.Backend)-slices.Index(backends, b.Backend))
}

// resolved fills in from the environment, and gives the names one spelling.
func (o Options) resolved() (_ Options, err error) {
	o.Adapter = strings.TrimSpace(cmp.Or(o.Adapter, os.Getenv("SCARP_ADAPTER")))
	o.Backend = strings.ToLower(strings.TrimSpace(cmp.Or(o.Backend, os.Getenv("SCARP_BACKEND"))))
	if o.Backend == "dx12" { // as wgpu spells it
		o.Backend = direct3D12
	}
	if text := strings.TrimSpace(os.Getenv("SCARP_GPU_TIMEOUT")); o.Timeout == 0 && text != "" {
		if o.Timeout, err = time.ParseDuration(text); err != nil || o.Timeout <= 0 {
			return o, fmt.Errorf("SCARP_GPU_TIMEOUT is %q: give a time above zero with its unit, such as 90s or 10m", text)
		}
	}
	if o.Timeout < 0 {
		return o, fmt.Errorf("the GPU's timeout of %v is negative", o.Timeout)
	}
	return o, nil
}

// index returns the index that Adapter gives, if it gives one. A longer number, such as 4090, is part of a name.
func (o Options) index() (int, bool) {
	index, err := strconv.Atoi(o.Adapter)
	return index, err == nil && len(o.Adapter) <= 2
}

// Choose returns the index of the adapter that [OpenWith] would open, given the result of [Adapters].
// If none matches, the error lists them.
func (o Options) Choose(adapters []Info) (int, error) {
	o, err := o.resolved()
	if err != nil {
		return 0, err
	}
	var present, choices []string
	for i, adapter := range adapters {
		if o.matches(i, adapter) {
			return i, nil
		}
		if !slices.Contains(present, adapter.Backend) {
			present = append(present, adapter.Backend)
		}
		choices = append(choices, fmt.Sprintf("%d: %s, %s, %s", i, adapter.Name, adapter.Backend, adapter.Kind))
	}
	wanted := strconv.Quote(o.Adapter)
	if o.Backend != "" {
		if !slices.Contains(present, o.Backend) {
			return 0, fmt.Errorf("no adapter here has the back end %q (--backend or SCARP_BACKEND); choose from: %s", o.Backend, strings.Join(present, ", "))
		}
		wanted += " on " + o.Backend
	}
	return 0, fmt.Errorf("no adapter matches %s (--adapter or SCARP_ADAPTER); give the number, the kind or part of the name of: %s", wanted, strings.Join(choices, "; "))
}

func (o Options) matches(index int, adapter Info) bool {
	if o.Backend != "" && o.Backend != adapter.Backend {
		return false
	}
	if wanted, ok := o.index(); ok {
		return wanted == index
	}
	wanted := strings.ToLower(o.Adapter)
	return wanted == adapter.Kind || strings.Contains(strings.ToLower(adapter.Name), wanted)
}
