package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/scenefile"
	"github.com/spf13/cobra"
)

// DocumentFlags adds the flags of [SettingFlags] to a command. The returned function opens the
// document that those flags and the command's one optional argument describe.
func DocumentFlags(command *cobra.Command) (open func(args []string) (*scenefile.Document, error)) {
	sets := SettingFlags(command)
	return func(args []string) (*scenefile.Document, error) {
		return scenefile.Open(strings.Join(args, ""), sets())
	}
}

// SettingFlags adds --camera, --eye, --target, --fov and the flags of [InputFlags] to a command.
// The returned function lists their values as key=value settings.
func SettingFlags(command *cobra.Command) (list func() []string) {
	flags := command.Flags()
	camera := flags.String("camera", "", "the `name` of a camera that the scene file has saved")
	flags.String("eye", "", "the camera's position, as `x,y,z` in metres")
	flags.String("target", "", "the point that it looks at, as `x,y,z`")
	flags.String("fov", "", "its vertical field of view in `degrees`")
	Complete(command, "camera", Cameras)
	sets := InputFlags(command)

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

// InputFlags gives a command one optional argument, its input, and --set.
func InputFlags(command *cobra.Command) (sets *[]string) {
	command.Args, command.ValidArgsFunction = cobra.MaximumNArgs(1), completeInput
	command.CompletionOptions.SetDefaultShellCompDirective(cobra.ShellCompDirectiveNoFileComp) // for numbers and names
	sets = command.Flags().StringArray("set", nil, "a setting, as `key=value`; may be repeated")
	Complete(command, "set", completeSetting)
	return sets
}

// SizeFlag adds --size to a command. The returned function parses its value.
func SizeFlag(command *cobra.Command, defaultSize, help string) (read func() (width, height int, err error)) {
	text := command.Flags().String("size", defaultSize, help)
	Complete(command, "size", Words("1280x720", "1920x1080", "3840x2160"))
	return func() (int, int, error) { return ParseSize(*text) }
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

// ViewFlag adds --view to a command. The returned function parses its value.
func ViewFlag(command *cobra.Command, help string) (read func() (scarp.View, error)) {
	var names []string
	for _, view := range scarp.Views() {
		names = append(names, string(view))
	}
	name := command.Flags().String("view", string(scarp.Shaded), help+": "+strings.Join(names, ", "))
	Complete(command, "view", Words(names...))
	return func() (scarp.View, error) {
		if !slices.Contains(names, *name) {
			return "", Usagef("--view %s: the views are %s", *name, strings.Join(names, ", "))
		}
		return scarp.View(*name), nil
	}
}
