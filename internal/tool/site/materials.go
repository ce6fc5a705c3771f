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

// materialReferenceKey matches the settings whose value is the name of one of the scene's materials.
var materialReferenceKey = regexp.MustCompile(`^(objects|scatter|terrain\.layers)\.\d+\.(material\.name$|materials\.)`)

func referencedMaterials(document *scenefile.Document) map[string]bool {
	referenced := map[string]bool{}
	for key, value := range document.Given() {
		if materialReferenceKey.MatchString(key) {
			referenced[value] = true
		}
	}
	return referenced
}

// withoutUnusedMaterials returns a copy of a document in which the named materials that are assigned to nothing are empty.
func withoutUnusedMaterials(document *scenefile.Document) *scenefile.Document {
	referenced, pruned := referencedMaterials(document), document.Clone()
	for key := range document.Given() {
		if parts := strings.Split(key, "."); parts[0] == "materials" && !referenced[parts[1]] {
			pruned.Unset(key)
		}
	}
	return pruned
}

// emptyMaterial matches a table with no keys, as [scenefile.Document.Write] lays it out.
var emptyMaterial = regexp.MustCompile(`(?m)^\n\[materials\..*\]\n$`)

// withoutUnusedTables removes from a document's text the empty table headers that [withoutUnusedMaterials] leaves.
func withoutUnusedTables(text []byte, document *scenefile.Document) []byte {
	referenced := referencedMaterials(document)
	return emptyMaterial.ReplaceAllFunc(text, func(header []byte) []byte {
		var table struct{ Materials map[string]any }
		if toml.Unmarshal(bytes.TrimSpace(header), &table) == nil && !referenced[slices.Collect(maps.Keys(table.Materials))[0]] {
			return nil
		}
		return header
	})
}

var mapRoles = strings.Fields("albedo height normal occlusion roughness metallic emission opacity detail_albedo detail_normal detail_mask")

// materialUse works out which of a model's own materials are drawn. sourceKeys are the source settings of the objects
// that use the model, and given holds all of the document's settings.
func materialUse(sourceKeys []string, given map[string]string) scrub.Use {
	var objects, keepingOwnMaterials []string // as key prefixes, such as "objects.0."
	for _, key := range sourceKeys {
		object := strings.TrimSuffix(key, "source")
		isSet := func(setting string) bool {
			if own, ok := given[object+"material."+setting]; ok {
				return own != ""
			}
			return given["material."+setting] != "" && !strings.HasPrefix(object, "scatter.")
		}
		objects = append(objects, object)
		if !isSet("name") && !isSet("source") && !slices.ContainsFunc(mapRoles, func(role string) bool { return isSet("maps." + role) }) {
			keepingOwnMaterials = append(keepingOwnMaterials, object)
		}
	}
	return scrub.Use{
		Drawn: func(name string) bool {
			return slices.ContainsFunc(keepingOwnMaterials, func(object string) bool { return given[object+"materials."+name] == "" })
		},
		Named: func(name string) bool {
			return slices.ContainsFunc(objects, func(object string) bool { return given[object+"materials."+name] != "" })
		},
	}
}
