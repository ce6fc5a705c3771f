package obj

import (
	"io"

	"github.com/scarp3d/scarp/mesh/internal/source"
)

// checkTriangles counts a file's triangles in one streaming pass, since OBJ has no header to reject a large file by. It can
// undercount, as on continued lines; the parser checks the limit again.
func checkTriangles(r io.Reader, limit int) error {
	const skipping = -1
	var triangles, words int // words counts those on the current line, or is skipping if the line is not a face.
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
				words++
				if words > 3 { // Each corner after the second adds a triangle.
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
