package display

import (
	"fmt"
	"strconv"
)

// Figures are the statistics of a recent frame.
type Figures struct {
	Adapter   string  `json:"adapter"`
	FrameMS   float64 `json:"frameMS"` // from the frame's start to the next frame's, or until the GPU has finished it
	Passes    []Pass  `json:"passes"`  // only if the adapter has timestamps
	Size      [2]int  `json:"size"`    // in pixels
	Patches   int     `json:"patches"`
	Emitted   int     `json:"emitted"`
	Drawn     int     `json:"drawn"`
	GPUBytes  int64   `json:"gpuBytes"`
	HeapBytes int64   `json:"heapBytes"`

	Rasteriser string `json:"rasteriser"`
	// The render scale and the tessellation's error that moving frames get. The error is 0 in the modes that have none.
	Scale   float64 `json:"scale"`
	ErrorPx float64 `json:"errorPx"`
}

// Pass is the GPU time of one pass, in milliseconds.
type Pass struct {
	Name string  `json:"name"`
	MS   float64 `json:"ms"`
}

// Rows returns the figures as labels and formatted values.
func (f Figures) Rows() [][2]string {
	ms := func(value float64) string { return fmt.Sprintf("%.2f ms", value) }
	mb := func(bytes int64) string { return fmt.Sprintf("%.0f MB", float64(bytes)/1e6) }
	rows := [][2]string{{"Frame", ms(f.FrameMS)}}
	for _, pass := range f.Passes {
		rows = append(rows, [2]string{"  " + pass.Name, ms(pass.MS)})
	}
	rows = append(rows, [2]string{"Pixels", fmt.Sprintf("%d × %d", f.Size[0], f.Size[1])}, [2]string{"Scale in motion", fmt.Sprintf("%.0f%%", 100*f.Scale)})
	if f.ErrorPx > 0 {
		rows = append(rows, [2]string{"Error in motion", fmt.Sprintf("%.3g px", f.ErrorPx)})
	}
	return append(rows, [][2]string{
		{"Rasteriser", f.Rasteriser}, {"Patches", thousands(f.Patches)},
		{"Triangles emitted", thousands(f.Emitted)}, {"Triangles drawn", thousands(f.Drawn)},
		{"GPU memory", mb(f.GPUBytes)}, {"CPU memory", mb(f.HeapBytes)},
	}...)
}

// thousands writes a number with commas between its groups of three digits.
func thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", thousands(n/1000), n%1000)
}
