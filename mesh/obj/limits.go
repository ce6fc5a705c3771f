package obj

import (
	"io"

	"github.com/scarp3d/scarp/mesh/internal/source"
)

// checkTriangles stands in for the header that OBJ lacks: it counts the corners on a large file's lines of faces,
// and keeps nothing. What it misses, as on a continued line, the parser counts.
func checkTriangles(r io.Reader, limit int) error {
	const skipping = -1
	var triangles, words int // The latter on this line, if it can be a face.
	previous := byte('\n')
	buffer := make([]byte, 1<<16)
	for {
		n, err := r.Read(buffer)
		for _, c := range buffer[:n] {
			switch {
			case c == '\n' || c == '\r':
				words = 0
			case words == skipping || c <= ' ':
			case c == '#' || c == '\\' || words == 0 && c != 'f' || words == 1 && previous > ' ':
				words = skipping
			case previous <= ' ':
				if words++; words > 3 { // The keyword and two corners make none.
					triangles++
				}
			}
			previous = c
		}
		if over := source.CheckCount("triangles", triangles, limit); over != nil || err == io.EOF {
			return over
		} else if err != nil {
			return err
		}
	}
}
