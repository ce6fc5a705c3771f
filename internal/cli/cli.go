// Package cli is what Scarp's programs share: the flags that describe a scene, and the way they fail.
package cli

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/scenefile"
	"github.com/spf13/cobra"
)

// usageError is a mistake in the command line.
type usageError struct{ error }

// Usagef returns an error that makes [Run] report wrong usage.
func Usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Run runs a program's root command and returns its exit status: 1 for a failure and 2 for wrong usage,
// either with one line on standard error.
func Run(root *cobra.Command) int {
	root.SilenceErrors, root.SilenceUsage, root.DisableSuggestions = true, true, true
	started := false // cobra checks commands, flags and arguments before this hook
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }
	err := root.Execute()
	if err == nil {
		return 0
	}
	fmt.Fprintf(os.Stderr, "%s: %s\n", root.Name(), strings.ReplaceAll(err.Error(), "\n", " "))
	if !started || errors.As(err, new(usageError)) || errors.As(err, new(scenefile.SettingError)) {
		return 2
	}
	return 1
}

// SceneFlags adds the flags of [DocumentFlags] to a command. The result loads the scene that they
// and the command's one optional argument describe, and prints what was guessed.
func SceneFlags(command *cobra.Command) (load func(args []string) (*scarp.Scene, error)) {
	open := DocumentFlags(command)
	return func(args []string) (*scarp.Scene, error) {
		document, err := open(args)
		if err != nil {
			return nil, err
		}
		return Scene(command, document)
	}
}

// DocumentFlags adds the flags of [SettingFlags] to a command. The result opens the
// document that they and the command's one optional argument describe.
func DocumentFlags(command *cobra.Command) (open func(args []string) (*scenefile.Document, error)) {
	sets := SettingFlags(command)
	return func(args []string) (*scenefile.Document, error) {
		return scenefile.Open(strings.Join(args, ""), sets())
	}
}

// SettingFlags adds --camera, --eye, --target, --fov and --set to a command. The result lists them as key=value.
func SettingFlags(command *cobra.Command) (list func() []string) {
	flags := command.Flags()
	camera := flags.String("camera", "", "the `name` of a camera that the scene file has saved")
	flags.String("eye", "", "the camera's position, as `x,y,z` in metres")
	flags.String("target", "", "the point that it looks at, as `x,y,z`")
	flags.String("fov", "", "its vertical field of view in `degrees`")
	sets := flags.StringArray("set", nil, "a setting, as `key=value`; may be repeated")
	command.Args = cobra.MaximumNArgs(1)

	return func() (all []string) {
		if flags.Changed("camera") { // first, so that the others adjust it
			all = append(all, "camera.name="+*camera)
		}
		all = append(all, *sets...)
		for _, name := range []string{"eye", "target", "fov"} {
			if flags.Changed(name) {
				all = append(all, "camera."+name+"="+flags.Lookup(name).Value.String())
			}
		}
		return all
	}
}

// Scene loads a document's scene and prints what was guessed.
func Scene(command *cobra.Command, document *scenefile.Document) (*scarp.Scene, error) {
	scene, notes, err := document.Scene()
	for _, note := range notes {
		command.PrintErrln("note:", note)
	}
	return scene, err
}

// ParseSize reads a size of the form 1920x1080.
func ParseSize(text string) (width, height int, err error) {
	w, h, _ := strings.Cut(strings.ToLower(text), "x")
	width, errW := strconv.Atoi(w)
	height, errH := strconv.Atoi(h)
	if errW != nil || errH != nil || min(width, height) < 1 || max(width, height) > scarp.MaxStillSide || width > scarp.MaxStillPixels/height {
		return 0, 0, Usagef("--size %s: give WIDTHxHEIGHT, each from 1 to %d, and %d pixels at most", text, scarp.MaxStillSide, scarp.MaxStillPixels)
	}
	return width, height, nil
}

// ParseView reads the name of a view.
func ParseView(name string) (scarp.View, error) {
	for _, view := range scarp.Views() {
		if string(view) == name {
			return view, nil
		}
	}
	return "", Usagef("--view %s: the views are %s", name, ViewNames())
}

// ViewNames lists the views for a message.
func ViewNames() string {
	var names []string
	for _, view := range scarp.Views() {
		names = append(names, string(view))
	}
	return strings.Join(names, ", ")
}
