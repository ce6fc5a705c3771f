package obj

import (
	"strings"
	"testing"
	"testing/iotest"
)

func TestTrianglesAreCountedWithoutParsing(t *testing.T) {
	const file = "v 1 2 3 4 5 6\r\n  f 1/1 2/2 3/3 4/4 # 5 6\r\nfoo 1 2 3 4\n# f 1 2 3\nf\t1\t2  3"
	for limit, over := range map[int]bool{2: true, 3: false} {
		if err := checkTriangles(iotest.OneByteReader(strings.NewReader(file)), limit); (err != nil) != over {
			t.Errorf("three triangles against a limit of %d: %v", limit, err)
		}
	}
}
