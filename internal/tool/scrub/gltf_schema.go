package scrub

import "encoding/json"

// These types hold the properties of glTF 2.0 that package gltf draws. Decoding into them drops all others: extras,
// names, cameras, animations, skins, morph targets and unknown extensions.

type gltfDocument struct {
	Asset struct {
		Version   string `json:"version"`
		Copyright string `json:"copyright,omitempty"`
	} `json:"asset"`
	ExtensionsUsed     []string `json:"extensionsUsed,omitempty"`
	ExtensionsRequired []string `json:"extensionsRequired,omitempty"`

	Scene       int            `json:"scene"`
	Scenes      []gltfScene    `json:"scenes"`
	Nodes       []gltfNode     `json:"nodes"`
	Meshes      []gltfMesh     `json:"meshes"`
	Materials   []gltfMaterial `json:"materials,omitempty"`
	Textures    []gltfTexture  `json:"textures,omitempty"`
	Samplers    []gltfSampler  `json:"samplers,omitempty"`
	Images      []gltfImage    `json:"images,omitempty"`
	Accessors   []gltfAccessor `json:"accessors"`
	BufferViews []gltfView     `json:"bufferViews,omitempty"`
	Buffers     []gltfBuffer   `json:"buffers,omitempty"`
}

// gltfExtensions are those that package gltf reads.
var gltfExtensions = []string{
	"EXT_mesh_gpu_instancing", "EXT_texture_webp", "KHR_materials_emissive_strength", "KHR_mesh_quantization", "KHR_texture_transform",
}

type gltfScene struct {
	Nodes []int `json:"nodes"`
}

type gltfNode struct {
	Mesh        *int          `json:"mesh,omitempty"`
	Children    []int         `json:"children,omitempty"`
	Matrix      []json.Number `json:"matrix,omitempty"`
	Translation []json.Number `json:"translation,omitempty"`
	Rotation    []json.Number `json:"rotation,omitempty"`
	Scale       []json.Number `json:"scale,omitempty"`
	Extensions  struct {
		Instancing struct {
			Attributes map[string]int `json:"attributes"`
		} `json:"EXT_mesh_gpu_instancing"`
	} `json:"extensions,omitzero"`
}

type gltfMesh struct {
	Primitives []gltfPrimitive `json:"primitives"`
}

type gltfPrimitive struct {
	Attributes map[string]int `json:"attributes"`
	Indices    *int           `json:"indices,omitempty"`
	Material   *int           `json:"material,omitempty"`
	Mode       *int           `json:"mode,omitempty"`
}

type gltfMaterial struct {
	Name string `json:"name,omitempty"` // a scene file may refer to it
	PBR  struct {
		BaseColor            []json.Number `json:"baseColorFactor,omitempty"`
		Metallic             json.Number   `json:"metallicFactor,omitempty"`
		Roughness            json.Number   `json:"roughnessFactor,omitempty"`
		BaseColorMap         *gltfMap      `json:"baseColorTexture,omitempty"`
		MetallicRoughnessMap *gltfMap      `json:"metallicRoughnessTexture,omitempty"`
	} `json:"pbrMetallicRoughness,omitzero"`
	NormalMap    *gltfMap      `json:"normalTexture,omitempty"`
	OcclusionMap *gltfMap      `json:"occlusionTexture,omitempty"`
	EmissionMap  *gltfMap      `json:"emissiveTexture,omitempty"`
	Emission     []json.Number `json:"emissiveFactor,omitempty"`
	AlphaMode    string        `json:"alphaMode,omitempty"`
	AlphaCutoff  json.Number   `json:"alphaCutoff,omitempty"`
	DoubleSided  bool          `json:"doubleSided,omitempty"`
	Extensions   struct {
		Emission struct {
			Strength json.Number `json:"emissiveStrength"`
		} `json:"KHR_materials_emissive_strength"`
	} `json:"extensions,omitzero"`
}

// gltfMap is a material's reference to a texture.
type gltfMap struct {
	Index      *int        `json:"index"`
	TexCoord   int         `json:"texCoord,omitempty"`
	Scale      json.Number `json:"scale,omitempty"`
	Strength   json.Number `json:"strength,omitempty"`
	Extensions struct {
		Transform struct {
			Offset   []json.Number `json:"offset,omitempty"`
			Rotation json.Number   `json:"rotation,omitempty"`
			Scale    []json.Number `json:"scale,omitempty"`
			TexCoord *int          `json:"texCoord,omitempty"`
		} `json:"KHR_texture_transform"`
	} `json:"extensions,omitzero"`
}

type gltfTexture struct {
	Source     *int `json:"source,omitempty"`
	Sampler    *int `json:"sampler,omitempty"`
	Extensions struct {
		WebP struct {
			Source *int `json:"source"`
		} `json:"EXT_texture_webp"`
	} `json:"extensions,omitzero"`
}

type gltfSampler struct {
	MagFilter int `json:"magFilter,omitempty"`
	MinFilter int `json:"minFilter,omitempty"`
	WrapS     int `json:"wrapS,omitempty"`
	WrapT     int `json:"wrapT,omitempty"`
}

type gltfImage struct {
	URI  string `json:"uri,omitempty"`
	MIME string `json:"mimeType,omitempty"`
	View *int   `json:"bufferView,omitempty"`
}

// gltfLocation is where an accessor's elements start.
type gltfLocation struct {
	View   *int `json:"bufferView,omitempty"`
	Offset int  `json:"byteOffset,omitempty"`
}

type gltfAccessor struct {
	gltfLocation
	ComponentType int           `json:"componentType"`
	Normalized    bool          `json:"normalized,omitempty"`
	Count         int           `json:"count"`
	Type          string        `json:"type"`
	Min           []json.Number `json:"min,omitempty"`
	Max           []json.Number `json:"max,omitempty"`
	Sparse        struct {
		Count   int `json:"count"`
		Indices struct {
			gltfLocation
			ComponentType int `json:"componentType"`
		} `json:"indices"`
		Values gltfLocation `json:"values"`
	} `json:"sparse,omitzero"`
}

type gltfView struct {
	Buffer int `json:"buffer"`
	Offset int `json:"byteOffset,omitempty"`
	Length int `json:"byteLength"`
	Stride int `json:"byteStride,omitempty"`
}

type gltfBuffer struct {
	URI    string `json:"uri,omitempty"`
	Length int    `json:"byteLength"`
}
