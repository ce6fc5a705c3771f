package gpu

import (
	"errors"
	"strings"
	"testing"
	"time"
)

// laptop lists an imaginary machine's adapters, best first.
var laptop = []Info{
	{Name: "NVIDIA GeForce RTX 4060", Backend: "vulkan", Kind: "discrete"},
	{Name: "NVIDIA GeForce RTX 4060", Backend: "d3d12", Kind: "discrete"},
	{Name: "Intel(R) UHD Graphics 770", Backend: "vulkan", Kind: "integrated"},
	{Name: "Intel(R) UHD Graphics 770", Backend: "d3d12", Kind: "integrated"},
	{Name: "Virtio-GPU", Backend: "vulkan", Kind: "unknown"},
	{Name: "Microsoft Basic Render Driver", Backend: "d3d12", Kind: "software", Software: true},
}

func clearEnvironment(t *testing.T) {
	t.Helper()
	t.Setenv("SCARP_ADAPTER", "")
	t.Setenv("SCARP_BACKEND", "")
}

func TestChoose(t *testing.T) {
	clearEnvironment(t)
	for options, want := range map[Options]int{
		{}:                                   0,
		{Backend: "d3d12"}:                   1,
		{Backend: " DX12 "}:                  1,
		{Adapter: "intel"}:                   2,
		{Adapter: "Integrated"}:              2,
		{Adapter: "uhd", Backend: "D3D12"}:   3,
		{Adapter: "770"}:                     2,
		{Adapter: "4"}:                       4,
		{Adapter: "software"}:                5,
		{Adapter: " 5\r", Backend: "d3d12"}:  5,
		{Adapter: "NVIDIA GeForce RTX 4060"}: 0,
	} {
		if got, err := options.Choose(laptop); got != want || err != nil {
			t.Errorf("%+v: got %d, %v, want %d", options, got, err, want)
		}
	}
	const all = "0: NVIDIA GeForce RTX 4060, vulkan, discrete; 1: "
	for options, mention := range map[Options]string{
		{Adapter: "radeon"}:                      all,
		{Adapter: "6"}:                           all, // though a name has that digit
		{Adapter: "-1"}:                          all,
		{Adapter: "0", Backend: "d3d12"}:         `"0" on d3d12`,
		{Adapter: "software", Backend: "vulkan"}: "5: Microsoft Basic Render Driver, d3d12, software",
		{Backend: "metal"}:                       "choose from: vulkan, d3d12",
		{Backend: "vulcan"}:                      `"vulcan"`,
	} {
		if _, err := options.Choose(laptop); err == nil || !strings.Contains(err.Error(), mention) {
			t.Errorf("%+v: got %v, want %q in it", options, err, mention)
		}
	}
}

func TestEnvironmentFillsInOptions(t *testing.T) {
	t.Setenv("SCARP_ADAPTER", "intel")
	t.Setenv("SCARP_BACKEND", "d3d12")
	t.Setenv("SCARP_GPU_TIMEOUT", "90s")
	for options, want := range map[Options]int{{}: 3, {Backend: "vulkan"}: 2, {Adapter: "discrete"}: 1} {
		if got, err := options.Choose(laptop); got != want || err != nil {
			t.Errorf("%+v: got %d, %v, want %d", options, got, err, want)
		}
	}
	for given, want := range map[time.Duration]time.Duration{0: 90 * time.Second, time.Hour: time.Hour} {
		if got, err := (Options{Timeout: given}).resolved(); got.Timeout != want || err != nil {
			t.Errorf("given %v: got %v, %v", given, got.Timeout, err)
		}
	}
	for _, text := range []string{"90", "0s", "-1m", "soon"} {
		t.Setenv("SCARP_GPU_TIMEOUT", text)
		_, err := Open()
		wantOneLine(t, err, "scarp_gpu_timeout")
	}
}

func TestOpenWithEachAdapter(t *testing.T) {
	clearEnvironment(t)
	adapters, err := Adapters()
	must(t, err)
	first := adapters[0]
	for _, options := range []Options{{Adapter: "0"}, {Adapter: first.Kind}, {Adapter: strings.ToUpper(first.Name), Backend: first.Backend}} {
		device, err := OpenWith(options)
		must(t, err)
		if device.Info() != first {
			t.Errorf("%+v opens %+v", options, device.Info())
		}
		device.Close()
	}
	for options, mention := range map[Options]string{{Adapter: "abacus"}: first.Name, {Backend: "glide"}: first.Backend} {
		_, err := OpenWith(options)
		wantOneLine(t, err, strings.ToLower(mention))
		if errors.Is(err, ErrNoAdapter) {
			t.Errorf("%+v is reported as a machine without adapters", options)
		}
	}
}
