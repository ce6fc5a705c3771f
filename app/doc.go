// Package app shows what a renderer draws in a desktop window or on a web page's canvas, with one API for both.
//
// [Window.Run] alternates between two functions. One applies an [Input] to the program's state and
// reports whether the picture changed; the other draws it. [Orbit], [Fly] and [Walk] apply input to a camera:
//
//	window, err := app.Open(app.Options{Title: "Hills"})
//	...
//	defer window.Close()
//	orbit := app.Orbit{Ground: app.GroundOf(scene.Terrain)}
//	err = window.Run(device,
//		func(in app.Input) bool { return orbit.Update(&scene.Camera, in) },
//		func(target gpu.Target) error { return renderer.Draw(target, scene, scarp.Shaded) })
//
// Window systems need the main thread, so use a window only from the goroutine that runs main. Open one window at a time.
package app
