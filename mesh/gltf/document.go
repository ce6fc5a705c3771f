package gltf

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	schema "github.com/qmuntal/gltf"
)

// The extensions that Read understands.
const (
	extInstancing       = "EXT_mesh_gpu_instancing"
	extWebP             = "EXT_texture_webp"
	extEmissiveStrength = "KHR_materials_emissive_strength"
	extQuantization     = "KHR_mesh_quantization"
	extTextureTransform = "KHR_texture_transform"
)

// instancing is the value of extInstancing.
type instancing struct {
	Attributes map[string]int `json:"attributes"`
}

// instanceColor is the attribute that by convention holds an instance's colour.
const instanceColor = "_COLOR_0"

var supported = []string{extInstancing, extWebP, extEmissiveStrength, extQuantization, extTextureTransform}

// document is a file's JSON. It overrides parts of the schema package's Document: component types and primitive modes stay
// numbers, because that package replaces unknown ones with a default, and animations and cameras are left unparsed.
type document struct {
	schema.Document
	Accessors  []*accessorJSON   `json:"accessors"`
	Meshes     []*meshJSON       `json:"meshes"`
	Animations []json.RawMessage `json:"animations"`
	Cameras    []json.RawMessage `json:"cameras"`
}

type accessorJSON struct {
	schema.Accessor
	ComponentType componentType `json:"componentType"`
}

type meshJSON struct {
	Name       string          `json:"name"`
	Primitives []primitiveJSON `json:"primitives"`
}

type primitiveJSON struct {
	schema.Primitive
	Mode *int `json:"mode"`
}

type textureTransform struct {
	Offset   [2]float64 `json:"offset"`
	Rotation float64    `json:"rotation"`
	Scale    [2]float64 `json:"scale"`
	TexCoord *int       `json:"texCoord,omitempty"`
}

type emissiveStrength struct {
	Strength float64 `json:"emissiveStrength"`
}

// parseDocument does not use the schema package's decoder, because that allocates whatever length a buffer claims.
func parseDocument(text []byte) (*document, error) {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	if err := checkNodes(text); err != nil {
		return nil, err
	}
	doc := &document{}
	if err := json.Unmarshal(text, doc); err != nil {
		return nil, fmt.Errorf("truncated or not glTF 2: %w", err)
	}
	if !strings.HasPrefix(doc.Asset.Version, "2.") {
		return nil, fmt.Errorf("glTF version %.20q is not supported, only 2", doc.Asset.Version)
	}
	return doc, nil
}

// item returns element i of one of the document's lists.
func item[T any](list []*T, i int, what string) (*T, error) {
	if i < 0 || i >= len(list) || list[i] == nil {
		return nil, fmt.Errorf("%s %d does not exist", what, i)
	}
	return list[i], nil
}

// extension decodes the named extension over the defaults in into, if it is present.
func extension(extensions schema.Extensions, name string, into any) error {
	value, ok := extensions[name]
	if !ok {
		return nil
	}
	// The value is raw JSON, unless the program has registered a type for it with the schema package.
	data, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
