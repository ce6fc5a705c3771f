package document

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/scarp3d/scarp/scenefile"
)

// poseKeys are the settings that moving the camera changes.
var poseKeys = []string{"camera.eye", "camera.target", "camera.span"}

// cameraPlacement returns the settings of a document that decide where its camera is.
func cameraPlacement(doc *scenefile.Document) map[string]string {
	values := Values(doc)
	maps.DeleteFunc(values, func(key, _ string) bool {
		return !slices.Contains(poseKeys, key) && key != "camera.name" && key != "camera.view" && !strings.HasPrefix(key, "cameras.")
	})
	return values
}

// SameCameraPlacement reports whether two documents agree in all the settings that decide where the camera is.
func SameCameraPlacement(a, b *scenefile.Document) bool {
	return maps.Equal(cameraPlacement(a), cameraPlacement(b))
}

// withPoseOf returns a copy of a document that has the [poseKeys] of another.
func withPoseOf(doc, other *scenefile.Document) *scenefile.Document {
	doc, values := doc.Clone(), Values(other)
	for _, key := range poseKeys {
		doc.Unset(key)
		if values[key] != "" {
			_ = doc.Set(key, values[key]) // the other document accepted it
		}
	}
	return doc
}

// StoreCamera sets a document's camera to where the interactive camera is now.
func (e *Editor) StoreCamera(doc *scenefile.Document) error {
	return storeCamera(doc, e.host.Viewpoint)
}

func storeCamera(doc *scenefile.Document, viewpoint Viewpoint) error {
	c := viewpoint.Current()
	err := errors.Join(
		doc.Set("camera.eye", FormatNumbers(c.Eye.X, c.Eye.Y, c.Eye.Z)),
		doc.Set("camera.target", FormatNumbers(c.Target.X, c.Target.Y, c.Target.Z)))
	if c.Span != 0 {
		err = errors.Join(err, doc.Set("camera.span", FormatNumbers(c.Span)))
	}
	return err
}

// FormatNumbers writes a number or a vector as a setting takes it, with no loss of precision.
func FormatNumbers(numbers ...float64) string {
	words := make([]string, len(numbers))
	for i, number := range numbers {
		words[i] = strconv.FormatFloat(number, 'f', -1, 64)
	}
	return strings.Join(words, ",")
}
