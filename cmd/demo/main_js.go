package main

import (
	"fmt"
	"slices"
	"syscall/js"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/scenefile"
)

func main() {
	if err := run(); err != nil {
		tellPage("scarp-error", err.Error())
	}
}

func run() error {
	device, err := gpu.Open() // before the landscape, which is long in the making
	if err != nil {
		return err
	}
	defer device.Close()
	view, sets, err := readQuery()
	if err != nil {
		return err
	}
	scene, _, err := scenefile.Load("", sets)
	if err != nil {
		return err
	}
	page := host{ready: func() {
		var help []any
		for _, control := range controls {
			help = append(help, []any{control[0], control[1]})
		}
		tellPage("scarp-ready", help)
	}}
	return page.show(device, newViewer(scene, view))
}

// readQuery takes the URL's parameters as the desktop's flags of the same names.
func readQuery() (view scarp.View, sets []string, err error) {
	query := js.Global().Get("URLSearchParams").New(js.Global().Get("location").Get("search"))
	all := query.Call("getAll", "set")
	for i := range all.Length() {
		sets = append(sets, all.Index(i).String())
	}
	for _, name := range []string{"eye", "target", "fov"} {
		if value := query.Call("get", name); !value.IsNull() {
			sets = append(sets, "camera."+name+"="+value.String())
		}
	}
	view = scarp.Shaded
	if value := query.Call("get", "view"); !value.IsNull() {
		view = scarp.View(value.String())
	}
	if !slices.Contains(scarp.Views(), view) {
		return "", nil, fmt.Errorf("view=%s: the views are %v", view, scarp.Views())
	}
	return view, sets, nil
}

// tellPage sends one of the events that web/viewer.js listens for.
func tellPage(name string, detail any) {
	js.Global().Call("dispatchEvent", js.Global().Get("CustomEvent").New(name, map[string]any{"detail": detail}))
}
