package stl

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/scarp3d/scarp/mesh/internal/source"
	"github.com/scarp3d/scarp/mesh/internal/text"
)

// depth is how far inside solid, facet and loop a line is.
type depth int

const (
	outside depth = iota
	inSolid
	inFacet
	inLoop
)

// grammar gives the depth at which each keyword is legal, and the depth after it.
var grammar = map[string]struct{ before, after depth }{
	"solid":    {outside, inSolid},
	"color":    {inSolid, inSolid},
	"facet":    {inSolid, inFacet},
	"outer":    {inFacet, inLoop},
	"vertex":   {inLoop, inLoop},
	"endloop":  {inLoop, inFacet},
	"endfacet": {inFacet, inSolid},
	"endsolid": {inSolid, outside},
}

func (b *parser) parseASCII(data []byte) error {
	lines := text.NewLines(data)
	at := outside
	var corners []uint32
	for line := lines.Next(); line != nil; line = lines.Next() {
		word, rest := text.Word(line)
		keyword := string(bytes.ToLower(word))
		rule, ok := grammar[keyword]
		if !ok || rule.before != at {
			return lines.Wrap(fmt.Errorf("unexpected %.40q", word))
		}
		at = rule.after
		switch keyword {
		case "vertex":
			var p [3]float64
			if _, err := text.Floats(rest, p[:], len(p)); err != nil {
				return lines.Wrap(err)
			}
			i, err := b.vertex(p)
			if err != nil {
				return lines.Wrap(err)
			}
			corners = append(corners, i)
		case "endloop":
			if err := b.builder.AddPolygon(corners, -1); err != nil {
				return lines.Wrap(err)
			}
			corners = corners[:0]
		}
	}
	if at != outside {
		return errors.New("truncated: the file ends before endsolid")
	}
	return source.CheckCount("triangles", b.builder.Mesh.Triangles(), source.MaxTriangles)
}
