package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/cluster"
	"github.com/scarp3d/scarp/internal/tool/viewer/input"
)

// request holds the arguments of any call.
type request struct {
	Input, Example string
	Sets           []string
	Eye, Target    *[3]float64
	View           scarp.View
	Governor       *bool

	Key, Value string
	On         bool

	Folder string // that holds the files that came with the call, if any
}

// errUnsaved answers a drop that was told to ask before it replaces unsaved work. The call "confirm" then opens that drop.
var errUnsaved = errors.New("unsaved")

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
		if r.Governor != nil {
			v.Display.Ungoverned = !*r.Governor
		}
		p.afterOpen = func() { p.applyView(r) }
		if r.Example != "" {
			v.Loader.OpenExample(r.Example, r.Sets...)
		} else {
			usePublishedHierarchies(r.Input)
			v.Loader.Open(r.Input, r.Sets)
		}
	case "drop":
		var held bool
		held, err = p.drops.Take(r.Folder, r.On)
		if held {
			err = errUnsaved
		} else if err == nil {
			p.afterOpen = p.drops.ReportMissing
		}
	case "confirm":
		p.drops.Confirm()
		p.afterOpen = p.drops.ReportMissing
	case "set":
		if r.Folder != "" {
			p.drops.Choose(r.Key, r.Folder)
		} else {
			p.drops.Set(r.Key, r.Value)
		}
	case "slide":
		v.Editor.Slide(r.Key, r.Value)
	case "reset":
		v.Editor.Reset(r.Key)
	case "undo":
		v.Editor.Undo()
	case "redo":
		v.Editor.Redo()
	case "look":
		p.applyView(r)
	case "home":
		v.Camera.Home()
	case "mode":
		v.Camera.SetMode(input.Mode(r.Value))
	case "freeze":
		v.Camera.Freeze(r.On)
	case "pause":
		v.Clock.Paused = r.On
	case "help":
		v.HelpShown = r.On
	case "figures":
		v.Meter.Enable(r.On)
	case "dismiss": // as every call does
	case "scene":
		err = p.drops.WriteScene(&file)
	case "screenshot":
		err = v.Saver.WriteScreenshot(&file)
	case "mesh":
		err = v.Saver.WriteMesh(&file, "mesh."+r.Value)
	default:
		err = fmt.Errorf("the viewer has no call %q; its scripts and its wasm file may be of different versions", name)
	}
	return file.Bytes(), err
}

// usePublishedHierarchies looks for the levels of detail of large meshes where scarp site puts them, beside a scene file.
func usePublishedHierarchies(scene string) {
	cluster.SetPublished(func(key string) []byte {
		data, _ := os.ReadFile(path.Join(path.Dir(scene), "clusters", key)) // one that cannot be read is built
		return data
	})
}

// applyView applies whichever of the eye, the target and the view a request gives.
func (p *page) applyView(r request) {
	if now := p.v.Link(); r.Eye != nil || r.Target != nil {
		eye, target := cmp.Or(r.Eye, &now.Eye), cmp.Or(r.Target, &now.Target)
		p.v.Camera.LookAt(scarp.Vec3{X: eye[0], Y: eye[1], Z: eye[2]}, scarp.Vec3{X: target[0], Y: target[1], Z: target[2]})
	}
	if r.View != "" {
		p.v.View.Set(r.View)
	}
}
