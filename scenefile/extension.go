package scenefile

import (
	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/settings"
)

// extension is a struct of tagged settings that control loading, such as the name of a file, and are not fields of the scene.
type extension[T any] struct{ defaults T }

// The declared extensions, which register as the package starts.
var (
	extensionSettings []func() []settings.Setting
	extensionSteps    []func(*loader, *scarp.Scene) error
)

// declare makes settings known to --set, scene files and the reference. The step, unless nil, runs
// for every scene, once it has its geometry and all other settings, and before it is validated.
func declare[T any](defaults T, step func(l *loader, values T, scene *scarp.Scene) error) extension[T] {
	e := extension[T]{defaults}
	extensionSettings = append(extensionSettings, func() []settings.Setting {
		values := defaults
		return settings.Of("", &values)
	})
	if step != nil {
		extensionSteps = append(extensionSteps, func(l *loader, scene *scarp.Scene) error { return step(l, e.of(l), scene) })
	}
	return e
}

// of returns the values that a load was given. Paths are ready to open.
func (e extension[T]) of(l *loader) T {
	values := e.defaults
	l.given.applyTo("", &values)
	return values
}
