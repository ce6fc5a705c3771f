package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/viewer"
	"github.com/scarp3d/scarp/scenefile"
	"github.com/scarp3d/scarp/terrain/elevation"
)

// request holds the arguments of any call.
type request struct {
	Input, Example string
	Sets           []string
	Eye, Target    *[3]float64
	View           scarp.View

	Key, Value string
	On         bool

	Paths    []string // of the files and folders that came with the call, in the working folder
	Replaced []string // those of them that took an earlier one's name
	Folder   string   // that holds the same files and no others, if there are several
}

// perform carries out a call. It returns the file of one that makes a file.
func (p *page) perform(name string, r request) ([]byte, error) {
	if r.View != "" && !slices.Contains(scarp.Views(), r.View) {
		return nil, fmt.Errorf("there is no view %q; the views are %v", r.View, scarp.Views())
	}
	v := p.v
	var file bytes.Buffer
	var err error
	switch name {
	case "open":
		if p.arrival = func() { p.look(r) }; r.Example != "" {
			v.OpenExample(r.Example, r.Sets...)
		} else {
			v.Open(r.Input, r.Sets)
		}
	case "drop":
		p.arrival = nil
		v.Drop(dropped(r))
	case "set":
		if v.Set(r.Key, r.Value); len(r.Replaced) > 0 && v.State().Error == "" {
			v.Reload(r.Replaced)
		}
	case "slide":
		v.Slide(r.Key, r.Value)
	case "reset":
		v.Reset(r.Key)
	case "undo":
		v.Undo()
	case "redo":
		v.Redo()
	case "look":
		p.look(r)
	case "home":
		v.Home()
	case "mode":
		v.SetMode(viewer.Mode(r.Value))
	case "freeze":
		v.Freeze(r.On)
	case "help":
		v.ShowHelp(r.On)
	case "figures":
		v.ShowFigures(r.On)
	case "dismiss": // as every call does
	case "scene":
		err = v.WriteScene(&file, ".")
	case "screenshot":
		err = v.Screenshot(&file)
	case "mesh":
		err = v.ExportMesh(&file, "mesh."+r.Value)
	default:
		err = fmt.Errorf("the viewer has no call %q; its scripts and its wasm file may be of different versions", name)
	}
	return file.Bytes(), err
}

// look changes as much of the camera and the view as a request gives.
func (p *page) look(r request) {
	if now := p.v.Link(); r.Eye != nil || r.Target != nil {
		eye, target := cmp.Or(r.Eye, &now.Eye), cmp.Or(r.Target, &now.Target)
		p.v.SetCamera(scarp.Vec3{X: eye[0], Y: eye[1], Z: eye[2]}, scarp.Vec3{X: target[0], Y: target[1], Z: target[2]})
	}
	if r.View != "" {
		p.v.SetView(r.View)
	}
}

// dropped returns the paths to open. They are in the working folder, so that a saved scene names them as they lie
// beside it. Only tiles need a folder of their own, since the files of earlier drops would be taken for more of them.
func dropped(r request) []string {
	if len(r.Paths) == 1 {
		return []string{mainFile(r.Paths[0])}
	}
	several := false
	for i, name := range r.Paths {
		if scenefile.KindOf(name) != scenefile.Elevation {
			return r.Paths
		}
		several = several || slices.ContainsFunc(r.Paths[:i], func(other string) bool { return path.Ext(other) == path.Ext(name) })
	}
	if several && elevation.IsTiles(r.Folder) {
		return []string{r.Folder}
	}
	return r.Paths
}

// mainFile returns the one scene file in a folder, or else its one model, or else the path as it is.
// A page cannot reach a file's neighbours, so the folder is what people give it.
func mainFile(dir string) string {
	entries, _ := os.ReadDir(dir) // a file has none
	byKind := map[scenefile.Kind][]string{}
	for _, entry := range entries {
		if name := path.Join(dir, entry.Name()); !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && path.Ext(name) != ".zip" {
			byKind[scenefile.KindOf(name)] = append(byKind[scenefile.KindOf(name)], name)
		}
	}
	for _, kind := range []scenefile.Kind{scenefile.SceneFile, scenefile.Model} {
		if len(byKind[kind]) == 1 {
			return byKind[kind][0]
		}
	}
	return dir
}
