package site

import (
	"bytes"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/scarp3d/scarp/internal/tool/scrub"
	"github.com/scarp3d/scarp/scenefile"
)

// wearsKey matches the settings whose value is the name of one of the scene's materials.
var wearsKey = regexp.MustCompile(`^(objects|terrain\.layers)\.\d+\.(material\.name$|materials\.)`)

func wornMaterials(document *scenefile.Document) map[string]bool {
	worn := map[string]bool{}
	for key, value := range document.Given() {
		if wearsKey.MatchString(key) {
			worn[value] = true
		}
	}
	return worn
}

// withoutUnusedMaterials returns a copy of a document in which the named materials that nothing wears are empty.
func withoutUnusedMaterials(document *scenefile.Document) *scenefile.Document {
	worn, pruned := wornMaterials(document), document.Clone()
	for key := range document.Given() {
		if parts := strings.Split(key, "."); parts[0] == "materials" && !worn[parts[1]] {
			pruned.Unset(key)
		}
	}
	return pruned
}

// emptyMaterial matches a table with no keys, as [scenefile.Document.Write] lays it out.
var emptyMaterial = regexp.MustCompile(`(?m)^\n\[materials\..*\]\n$`)

// withoutUnusedTables takes from a document's text the headers that [withoutUnusedMaterials] leaves.
func withoutUnusedTables(text []byte, document *scenefile.Document) []byte {
	worn := wornMaterials(document)
	return emptyMaterial.ReplaceAllFunc(text, func(header []byte) []byte {
		var table struct{ Materials map[string]any }
		if toml.Unmarshal(bytes.TrimSpace(header), &table) == nil && !worn[slices.Collect(maps.Keys(table.Materials))[0]] {
			return nil
		}
		return header
	})
}

var mapRoles = strings.Fields("albedo height normal occlusion roughness metallic emission opacity detail_albedo detail_normal detail_mask")

// useOf tells which of a model's own materials are drawn, from the settings of the objects that have it as their source.
func useOf(sourceKeys []string, given map[string]string) scrub.Use {
	var objects, undressed []string // as prefixes of keys; the second are those that keep the model's materials
	for _, key := range sourceKeys {
		object := strings.TrimSuffix(key, "source")
		isSet := func(setting string) bool {
			if own, ok := given[object+"material."+setting]; ok {
				return own != ""
			}
			return given["material."+setting] != ""
		}
		objects = append(objects, object)
		if !isSet("name") && !isSet("source") && !slices.ContainsFunc(mapRoles, func(role string) bool { return isSet("maps." + role) }) {
			undressed = append(undressed, object)
		}
	}
	return scrub.Use{
		Drawn: func(name string) bool {
			return slices.ContainsFunc(undressed, func(object string) bool { return given[object+"materials."+name] == "" })
		},
		Named: func(name string) bool {
			return slices.ContainsFunc(objects, func(object string) bool { return given[object+"materials."+name] != "" })
		},
	}
}
