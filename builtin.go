package scarp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/internal/builtin"
	"github.com/scarp3d/scarp/mesh"
)

// Builtin returns a model that is made in code: "conifer" (14 m high), "broadleaf" (12 m), "bush" (1.5 m), "grass" or "tuft" (0.4 m),
// or "boulder" (1.5 m long). Its origin is on the ground. Objects of one name share their mesh and their textures.
func Builtin(name string) (*Object, error) {
	model := builtin.Find(name)
	if model == nil {
		var names []string
		for _, m := range builtin.Models {
			names = append(names, m.Name)
		}
		return nil, fmt.Errorf("there is no built-in model %q; they are %s", name, strings.Join(names, ", "))
	}
	shape, materials := model.Make()
	return &Object{Mesh: shape, Transform: mesh.Identity(), Materials: slices.Clone(materials)}, nil
}
