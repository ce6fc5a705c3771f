package scrub

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// gltfCopy rebuilds a glTF document by walking its default scene, so that only reachable items are copied.
// The original has passed the reader's validation, so its indices are in range.
type gltfCopy struct {
	*modelCopy
	in, out gltfDocument
	gltfData

	meshes, materials, textures, samplers, images, accessors indexMap
	err                                                      error // the first error
}

// indexMap maps indices into one of the original's lists to indices into the copy's.
type indexMap map[int]int

// copyOnce returns an item's index in the copy's list. On the first call for an item, it appends the result of create.
func copyOnce[T any](numbers *indexMap, list *[]T, index int, create func() T) *int {
	if *numbers == nil {
		*numbers = indexMap{}
	}
	if _, done := (*numbers)[index]; !done {
		item := create()
		(*numbers)[index], *list = len(*list), append(*list, item)
	}
	return new((*numbers)[index])
}

func (c *modelCopy) gltf(data []byte) ([]byte, error) {
	g := &gltfCopy{modelCopy: c}
	text := g.openContainer(data)
	if err := json.Unmarshal(text, &g.in); err != nil {
		return nil, err
	}
	g.out.Asset.Version, g.out.Asset.Copyright = "2.0", strings.Join(gltfNotices(g.in.Asset.Copyright, text), "\n")
	unknown := func(name string) bool { return !slices.Contains(gltfExtensions, name) }
	g.out.ExtensionsUsed, g.out.ExtensionsRequired = slices.DeleteFunc(g.in.ExtensionsUsed, unknown), g.in.ExtensionsRequired
	g.out.Scenes = []gltfScene{{g.nodes(g.roots())}}
	if g.err != nil {
		return nil, g.err
	}
	return g.closeContainer()
}

// gltfNotices returns a document's notices: its copyright, the licence and credit that Sketchfab puts in the
// asset's extras, and the rights in KHR_xmp_json_ld.
func gltfNotices(copyright string, text []byte) []string {
	var document struct {
		Asset      struct{ Extras map[string]any }
		Extensions struct {
			XMP struct{ Packets []map[string]any } `json:"KHR_xmp_json_ld"`
		}
	}
	_ = json.Unmarshal(text, &document) // extras of another type are skipped
	notices, extras := addNotice(nil, copyright), document.Asset.Extras
	licence, _ := extras["license"].(string)
	for _, key := range slices.Sorted(maps.Keys(extras)) {
		isCredit := attribution.MatchString(licence) && slices.Contains([]string{"author", "source", "title"}, key)
		if value, ok := extras[key].(string); ok && (isCredit || noticeField.MatchString(key)) {
			notices = addNotice(notices, key+": "+value)
		}
	}
	var addStrings func(value any)
	addStrings = func(value any) {
		switch value := value.(type) {
		case string:
			notices = addNotice(notices, value)
		case []any:
			for _, member := range value {
				addStrings(member)
			}
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(value)) {
				if key != "@type" && key != "@language" {
					addStrings(value[key])
				}
			}
		}
	}
	for _, packet := range document.Extensions.XMP.Packets {
		addStrings(packet["dc:rights"])
	}
	return notices
}

// roots returns the nodes that package gltf starts from. A file with no nodes gets one for each mesh.
func (g *gltfCopy) roots() (roots []int) {
	if len(g.in.Nodes) == 0 {
		for i := range g.in.Meshes {
			g.in.Nodes = append(g.in.Nodes, gltfNode{Mesh: new(i)})
		}
	} else if len(g.in.Scenes) > 0 {
		return g.in.Scenes[g.in.Scene].Nodes
	}
	isChild := map[int]bool{}
	for _, node := range g.in.Nodes {
		for _, child := range node.Children {
			isChild[child] = true
		}
	}
	for i := range g.in.Nodes {
		if !isChild[i] {
			roots = append(roots, i)
		}
	}
	return roots
}

// nodes copies the nodes that have a face in their subtree, and returns their new indices.
func (g *gltfCopy) nodes(indices []int) (copies []int) {
	for _, i := range indices {
		node := g.in.Nodes[i]
		instancing := &node.Extensions.Instancing.Attributes
		if node.Mesh != nil && slices.ContainsFunc(g.in.Meshes[*node.Mesh].Primitives, hasFaces) {
			node.Mesh, *instancing = g.mesh(*node.Mesh), g.attributes(*instancing, "TRANSLATION", "ROTATION", "SCALE", "_COLOR_0")
		} else {
			node.Mesh, *instancing = nil, nil
		}
		node.Children = g.nodes(node.Children)
		if node.Mesh != nil || node.Children != nil {
			copies, g.out.Nodes = append(copies, len(g.out.Nodes)), append(g.out.Nodes, node)
		}
	}
	return copies
}

func hasFaces(p gltfPrimitive) bool {
	const triangles = 4 // lower modes are points and lines
	_, placed := p.Attributes["POSITION"]
	return placed && (p.Mode == nil || *p.Mode >= triangles)
}

func (g *gltfCopy) mesh(index int) *int {
	return copyOnce(&g.meshes, &g.out.Meshes, index, func() (m gltfMesh) {
		for _, p := range g.in.Meshes[index].Primitives {
			if !hasFaces(p) {
				continue
			}
			if p.Material != nil {
				// Only the UV set of a material's first map is drawn. It becomes set 0, the default, so it survives the map's removal.
				uv, ok := p.Attributes[fmt.Sprint("TEXCOORD_", g.in.Materials[*p.Material].uvSet())]
				delete(p.Attributes, "TEXCOORD_0")
				if ok {
					p.Attributes["TEXCOORD_0"] = uv
				}
				p.Material = g.material(*p.Material)
			}
			p.Attributes = g.attributes(p.Attributes, "POSITION", "NORMAL", "TANGENT", "TEXCOORD_0", "TEXCOORD_1", "COLOR_0")
			if p.Indices != nil {
				p.Indices = g.accessor(*p.Indices, false)
			}
			m.Primitives = append(m.Primitives, p)
		}
		return m
	})
}

// attributes copies the accessors of the attributes that are drawn.
func (g *gltfCopy) attributes(all map[string]int, drawn ...string) (kept map[string]int) {
	for _, name := range drawn {
		if index, ok := all[name]; ok {
			if kept == nil {
				kept = map[string]int{}
			}
			kept[name] = *g.accessor(index, true)
		}
	}
	return kept
}

func (g *gltfCopy) fail(err error) { g.err = cmp.Or(g.err, err) }

// encode returns the copy's JSON, with no character escaped that need not be.
func (g *gltfCopy) encode() ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(g.out)
	return text.Bytes(), err
}
