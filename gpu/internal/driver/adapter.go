package driver

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// AdapterInfo describes an adapter. It converts to gpu.Info, which documents the fields.
type AdapterInfo struct {
	Name     string
	Backend  string
	Software bool
	Kind     string
}

// Native values of [AdapterInfo.Backend].
const (
	Vulkan     = "vulkan"
	Metal      = "metal"
	Direct3D12 = "d3d12"
)

// Values of [AdapterInfo.Kind].
const (
	discrete   = "discrete"
	integrated = "integrated"
	unknown    = "unknown"
	software   = "software"
)

// The orders of preference. Direct3D 12 comes last because its shader compiler is slow.
var (
	kindOrder    = []string{discrete, integrated, unknown, software}
	backendOrder = []string{Vulkan, Metal, Direct3D12}
)

// byPreference sorts the best adapter first.
func byPreference(a, b AdapterInfo) int {
	return cmp.Or(
		slices.Index(kindOrder, a.Kind)-slices.Index(kindOrder, b.Kind),
		slices.Index(backendOrder, a.Backend)-slices.Index(backendOrder, b.Backend))
}

// Options are gpu.Options after the environment has been applied. A zero field means the default.
type Options struct {
	Adapter string
	Backend string
	Timeout time.Duration
}

// index returns Adapter as an index, if it is one. A longer number, such as 4090, is part of a name.
func (o Options) index() (int, bool) {
	index, err := strconv.Atoi(o.Adapter)
	return index, err == nil && len(o.Adapter) <= 2
}

// Choose returns the index of the first adapter that matches the options. If none does, the error lists the adapters.
func (o Options) Choose(adapters []AdapterInfo) (int, error) {
	var backends, choices []string
	for i, adapter := range adapters {
		if o.matches(i, adapter) {
			return i, nil
		}
		if !slices.Contains(backends, adapter.Backend) {
			backends = append(backends, adapter.Backend)
		}
		choices = append(choices, fmt.Sprintf("%d: %s, %s, %s", i, adapter.Name, adapter.Backend, adapter.Kind))
	}
	wanted := strconv.Quote(o.Adapter)
	if o.Backend != "" {
		if !slices.Contains(backends, o.Backend) {
			return 0, fmt.Errorf("no adapter here has the back end %q (--backend or SCARP_BACKEND); choose from: %s", o.Backend, strings.Join(backends, ", "))
		}
		wanted += " on " + o.Backend
	}
	return 0, fmt.Errorf("no adapter matches %s (--adapter or SCARP_ADAPTER); give the number, the kind or part of the name of: %s", wanted, strings.Join(choices, "; "))
}

func (o Options) matches(index int, adapter AdapterInfo) bool {
	if o.Backend != "" && o.Backend != adapter.Backend {
		return false
	}
	if wanted, ok := o.index(); ok {
		return wanted == index
	}
	wanted := strings.ToLower(o.Adapter)
	return wanted == adapter.Kind || strings.Contains(strings.ToLower(adapter.Name), wanted)
}
