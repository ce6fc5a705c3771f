package sky_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/sky"
)

// BenchmarkRead reads a Radiance file at two sizes, to show that cost grows in step with size.
func BenchmarkRead(b *testing.B) {
	for _, height := range []int{1024, 3238} {
		file := fmt.Sprintf("#?RADIANCE\n\n-Y %d +X %d\n", height, 2*height) + strings.Repeat("\x80\x40\x20\x81", 2*height*height)
		b.Run(strconv.Itoa(height), func(b *testing.B) {
			for b.Loop() {
				if _, err := sky.Read(strings.NewReader(file), int64(len(file))); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
