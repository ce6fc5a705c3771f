package scenefile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/terrain"
)

// Keys of the collections. A member's key adds its name, or in a list its index: lights.0.
const (
	materialsKey = "materials"
	camerasKey   = "cameras"
	layersKey    = "terrain.layers"
	objectsKey   = "objects"
	scatterKey   = "scatter"
	lightsKey    = "lights"
)

// collection is something that a scene can have several of.
type collection struct {
	key      string
	isList   bool
	settings []settings.Setting // of one member, with keys relative to it
}

// header is how a scene file starts a member.
func (c *collection) header(name string) string {
	if c.isList {
		return "[[" + c.key + "]]"
	}
	return "[" + c.key + "." + name + "]"
}

// placement holds the settings of an object that are not those of its material.
type placement struct {
	Name      string            `key:"name" level:"advanced" help:"What --set objects.NAME.KEY calls it"`
	Source    string            `key:"source" file:"true" level:"advanced" help:"A mesh file; shape:plane, shape:sphere, shape:box or shape:torus; or a built-in model such as builtin:conifer"`
	Position  [3]float64        `key:"position" range:"-1000000000,1000000000" unit:"m" help:"Where its origin is"`
	Rotation  [3]float64        `key:"rotation" range:"-36000,36000" unit:"degrees" help:"Counter-clockwise turns about X, then Y, then Z"`
	Scale     [3]float64        `key:"scale" range:"-1000000,1000000" help:"One factor, or one for each axis; a negative one mirrors"`
	Color     [3]float64        `key:"color" range:"0,16" help:"Linear red, green and blue that multiply its albedo, whatever its materials"`
	OnGround  bool              `key:"on_ground" when:"$terrain" help:"Measure the position's height from the terrain"`
	Materials map[string]string `key:"materials" help:"The named material that replaces the mesh file's material NAME"`
}

func defaultPlacement() placement {
	return placement{Scale: [3]float64{1, 1, 1}, Color: [3]float64{1, 1, 1}}
}

// materialReference is the setting by which an object or a layer uses a named material.
type materialReference struct {
	Name string `key:"material.name" when:"material.name!=" help:"The named material to start from; the other material keys apply on top"`
}

// schema is every key that a document takes. Its settings hold scratch values.
type schema struct {
	plain       []settings.Setting
	collections []collection
}

func newSchema() *schema {
	plain := allSettings()
	group := func(name, newPrefix string) (list []settings.Setting) {
		for _, s := range plain {
			if strings.HasPrefix(s.Key, name+".") && s.Key != "camera.name" {
				list = append(list, s.Moved(name+".", newPrefix))
			}
		}
		return list
	}
	type layer struct {
		Layer    terrain.Layer     `key:"."`
		Material materialReference `key:"."`
	}
	type objectMaterial struct {
		Material materialReference `key:"." level:"advanced"`
	}
	ownMaterial := group("material", "material.")
	light := scarp.NewLight(scarp.PointLight, defaultLightPosition)
	scatter := scarp.Scatter{Size: [2]float64{1, 1}}
	return &schema{plain, []collection{
		{camerasKey, false, group("camera", "")},
		{materialsKey, false, group("material", "")},
		{layersKey, true, slices.Concat(settings.Of("", &layer{}), ownMaterial)},
		{objectsKey, true, slices.Concat(settings.Of("", new(defaultPlacement())), group("mesh", ""), settings.Of("", &objectMaterial{}), ownMaterial)},
		{scatterKey, true, slices.Concat(settings.Of("", &scatterInputs{}), settings.Of("", &scatter), group("mesh", ""), settings.Of("", &objectMaterial{}), ownMaterial)},
		{lightsKey, true, settings.Of("", &light)},
	}}
}

// split divides a key such as lights.0.color into its collection, or nil, its member and the rest.
func (s *schema) split(key string) (c *collection, member, rest string) {
	for i := range s.collections {
		if tail, ok := strings.CutPrefix(key+".", s.collections[i].key+"."); ok {
			member, rest, _ = strings.Cut(strings.TrimSuffix(tail, "."), ".")
			return &s.collections[i], member, rest
		}
	}
	return nil, "", key
}

// owner returns the key of the member that a key is in, or else its first word.
func (s *schema) owner(key string) string {
	if c, member, _ := s.split(key); c != nil {
		return c.key + "." + member
	}
	group, _, _ := strings.Cut(key, ".")
	return group
}

// candidates lists the settings that a key could be, with their full keys.
func (s *schema) candidates(key string) []settings.Setting {
	c, member, _ := s.split(key)
	if c == nil {
		return s.plain
	}
	list := slices.Clone(c.settings)
	for i := range list {
		list[i] = list[i].Moved("", c.key+"."+member+".")
	}
	return list
}

// find returns the setting with a key. The short forms camera and material stand for their name.
func (s *schema) find(key string) (settings.Setting, error) {
	if c, _, rest := s.split(key); c != nil && rest == "" {
		return settings.Setting{}, fmt.Errorf("%s is not a setting; a key has the form %s.%s.%s",
			key, c.key, map[bool]string{true: "0", false: "NAME"}[c.isList], c.settings[0].Key)
	} else if c != nil {
		if setting, ok := settings.Lookup(c.settings, rest); ok { // a fast path, which matters in a large scene
			setting.Key = key
			return setting, nil
		}
	}
	list := s.candidates(key)
	if setting, ok := settings.Lookup(list, key); ok {
		return setting, nil
	}
	if setting, ok := settings.Lookup(list, key+".name"); ok && (key == "camera" || strings.HasSuffix(key, ".material")) {
		return setting, nil
	}
	if group, rest, _ := strings.Cut(key, "."); slices.Contains([]string{"object", "light"}, group) {
		return settings.Setting{}, fmt.Errorf("there is no setting %q; the nearest is %ss.%s", key, group, rest)
	}
	return settings.Find(list, key)
}

// checkTable returns an error for a TOML table that contains no setting.
func (s *schema) checkTable(key string) error {
	var tables []string
	for _, c := range s.collections {
		tables = append(tables, c.key)
	}
	for _, setting := range s.candidates(key) {
		for i := range setting.Key {
			if setting.Key[i] == '.' {
				tables = append(tables, setting.Key[:i])
			}
		}
	}
	if slices.Contains(tables, key) {
		return nil
	}
	return fmt.Errorf("there is no table %q; the nearest is %s", key, settings.Nearest(key, tables))
}
