package scrub

import (
	"bytes"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
)

// mtlValues are the keywords of the numeric statements that package obj reads.
var mtlValues = []string{"ka", "kd", "ke", "ns", "d", "tr", "pr", "pm", "illum"}

// mtlMaps gives the map that each keyword stands for. blenderMaps adds those of a library from Blender.
var (
	mtlMaps = map[string]string{
		"map_kd": "albedo", "map_ke": "emission", "map_d": "opacity", "map_pr": "roughness", "map_pm": "metallic", "map_ao": "occlusion",
		"bump": "bump", "map_bump": "bump", "disp": "height", "map_disp": "height", "norm": "normal", "map_norm": "normal", "map_kn": "normal",
	}
	blenderMaps = map[string]string{"map_ns": "roughness", "map_refl": "metallic", "refl": "metallic"}
)

// blenderComment starts a library that is in Blender's dialect.
const blenderComment = "# Blender"

type mtlLibrary struct {
	name      string
	isBlender bool
	comments  []string
}

type mtlDefinition struct {
	library *mtlLibrary
	values  []string
	maps    []mtlMap
}

// mtlMap is a statement that names an image.
type mtlMap struct{ role, keywordAndOptions, file string }

// addLibraries copies the definitions of the materials that are in use, and returns the names of the libraries that have any.
func (c *modelCopy) addLibraries(names []string) (added []string, err error) {
	definitions := map[string]*mtlDefinition{} // by name; the last definition wins
	var libraries []*mtlLibrary
	for _, name := range names {
		data, err := fs.ReadFile(c.from, name)
		if err != nil {
			return nil, err
		}
		libraries = append(libraries, parseMTL(name, data, definitions))
	}
	for _, library := range libraries {
		var body []byte
		for i, m := range c.model.Materials {
			if d := definitions[m.Name]; d != nil && d.library == library {
				body = fmt.Appendf(body, "\nnewmtl %s\n", quote(c.names[i]))
				if c.drawn[i] {
					body, err = c.appendDefinition(body, d)
					if err != nil {
						return nil, err
					}
				}
			}
		}
		if body == nil {
			continue
		}
		head := asComments("#", Notices(library.comments))
		if library.isBlender {
			head = append([]byte(blenderComment+"\n"), head...)
		} else if strings.HasPrefix(string(head), blenderComment) {
			head = append([]byte("#\n"), head...)
		}
		name, err := c.to.Add(library.name, append(head, body...))
		if err != nil {
			return nil, err
		}
		added = append(added, name)
	}
	return added, nil
}

// parseMTL reads a material library, and adds its materials to definitions.
func parseMTL(name string, data []byte, definitions map[string]*mtlDefinition) *mtlLibrary {
	first, _ := nextLine(bytes.TrimPrefix(data, []byte("\ufeff")))
	library := &mtlLibrary{name: name, isBlender: strings.HasPrefix(first, blenderComment)}
	d := new(mtlDefinition) // discards the statements before the first newmtl
	for keyword, rest := range statements(data) {
		lower := strings.ToLower(keyword)
		isValue, role := slices.Contains(mtlValues, lower), mtlMaps[lower]
		if role == "" && library.isBlender {
			role = blenderMaps[lower]
		}
		rest, comment := cutComment(rest, !isValue)
		switch {
		case keyword == "#":
			library.comments = append(library.comments, rest)
		case lower == "newmtl":
			d = &mtlDefinition{library: library}
			definitions[unquote(rest)] = d
		case isValue && isNumbers(strings.TrimPrefix(rest, "-halo")):
			d.values = append(d.values, keyword+" "+rest)
		case role != "":
			if options, file := splitMap(rest); file != "" {
				d.maps = append(slices.DeleteFunc(d.maps, func(m mtlMap) bool { return m.role == role }), mtlMap{role, keyword + options, file})
			}
		}
		if comment != "" {
			library.comments = append(library.comments, comment)
		}
	}
	return library
}

func isNumbers(text string) bool {
	words := strings.Fields(text)
	return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool {
		_, err := strconv.ParseFloat(word, 64)
		return err != nil
	})
}

// mapOptions gives the maximum count of numbers after each option of a map statement, or 0 for an option that takes one word.
var mapOptions = map[string]int{
	"-o": 3, "-s": 3, "-t": 3, "-mm": 2, "-bm": 1,
	"-clamp": 0, "-imfchan": 0, "-blendu": 0, "-blendv": 0, "-boost": 0, "-cc": 0, "-colorspace": 0, "-texres": 0, "-type": 0,
}

// splitMap separates a map's options, each with a space before it, from the name of its file, which may hold spaces.
func splitMap(line string) (options, file string) {
	start, end := 0, 0
	for rest := line; rest != ""; {
		at := len(line) - len(rest)
		var word string
		word, rest = cutWord(rest)
		count, isOption := mapOptions[strings.ToLower(word)]
		if !isOption {
			if end == 0 {
				start = at
			}
			end = len(line) - len(rest)
			continue
		}
		for i := range max(count, 1) {
			if argument, next := cutWord(rest); i == 0 || isNumbers(argument) {
				word, rest = word+" "+argument, next
			}
		}
		options += " " + word
	}
	return options, unquote(line[start:end])
}

// appendDefinition appends a material's statements, and copies the images that they name.
func (c *modelCopy) appendDefinition(out []byte, d *mtlDefinition) ([]byte, error) {
	var maps []byte
	for _, m := range d.maps {
		name := c.locate(d.library.name, m.file)
		if name == "" && m.role == "metallic" {
			// In Blender's dialect, naming this map stops illum from making Ka the metallic factor, even if the map is missing.
			d.values = append(d.values, "illum 2")
		}
		if name == "" {
			continue
		}
		reference, err := c.addImage(d.library.name, name)
		if err != nil {
			return nil, err
		}
		if first, _ := cutWord(reference); isNumbers(first) || first[0] == '-' || first == "#" { // which would read as part of the options
			reference = "./" + reference
		}
		maps = fmt.Appendf(maps, "%s %s\n", m.keywordAndOptions, reference)
	}
	for _, value := range d.values {
		out = append(out, value+"\n"...)
	}
	return append(out, maps...), nil
}
