package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/scenefile"
	"github.com/spf13/cobra"
)

// inputTypes are the usual extensions of inputs, and builtIn the inputs that need no file.
var (
	inputTypes = strings.Fields("toml tif tiff png jpg jpeg webp exr asc hgt raw r8 r16 r32 zip glb gltf obj ply stl")
	builtIn    = strings.Fields("shape:plane shape:sphere shape:box shape:torus builtin:landscape builtin:rock builtin:stones builtin:grass builtin:snow")
)

// Complete says how a shell completes the value of a flag that the command has.
func Complete(command *cobra.Command, flag string, complete cobra.CompletionFunc) {
	if err := command.RegisterFlagCompletionFunc(flag, complete); err != nil {
		panic(err)
	}
}

// Words completes one of some words.
func Words(words ...string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return startingWith(typed, words), cobra.ShellCompDirectiveNoFileComp
	}
}

// Files completes the name of a file of some types.
func Files(extensions ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(extensions, cobra.ShellCompDirectiveFilterFileExt)
}

// Folders completes the name of a folder.
var Folders = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)

// Cameras completes the last of a list of the cameras that the input has saved.
func Cameras(_ *cobra.Command, args []string, typed string) (names []string, _ cobra.ShellCompDirective) {
	if len(args) == 1 && strings.EqualFold(filepath.Ext(args[0]), ".toml") {
		if document, err := scenefile.Open(args[0], nil); err == nil {
			names = prefixed(typed[:strings.LastIndex(typed, ",")+1], document.Cameras())
		}
	}
	return startingWith(typed, names), cobra.ShellCompDirectiveNoFileComp
}

func completeInput(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	switch {
	case len(args) > 0:
		return nil, cobra.ShellCompDirectiveNoFileComp
	case strings.Contains(typed, ":") && startingWith(typed, builtIn) != nil:
		return startingWith(typed, builtIn), cobra.ShellCompDirectiveNoFileComp
	}
	return inputTypes, cobra.ShellCompDirectiveFilterFileExt
}

func completeSetting(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	const goesOn = cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	key, value, hasKey := strings.Cut(typed, "=")
	if !hasKey {
		return keysFrom(typed), goesOn
	}
	var values []string
	directive := cobra.ShellCompDirectiveNoFileComp
	for _, s := range scenefile.Settings() {
		switch {
		case s.Key != key:
		case s.Bool:
			values = []string{"true", "false"}
		case s.File: // shells do not agree on how to complete a path after an equals sign
			values, directive = pathsFrom(value), goesOn
		default:
			values = s.Choices
		}
	}
	return prefixed(key+"=", startingWith(value, values)), directive
}

// keysFrom lists the settings and groups that could follow, a level at a time, as a shell lists folders.
func keysFrom(typed string) (keys []string) {
	for _, s := range scenefile.Settings() {
		rest, ok := strings.CutPrefix(s.Key, typed)
		if group, _, deeper := strings.Cut(rest, "."); ok && deeper {
			keys = append(keys, typed+group+".")
		} else if ok {
			keys = append(keys, cobra.CompletionWithDesc(s.Key+"=", s.Help))
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func pathsFrom(typed string) (paths []string) {
	dir, _ := filepath.Split(typed)
	entries, _ := os.ReadDir(filepath.Clean(dir)) // one that cannot be read offers nothing
	for _, entry := range entries {
		if path := dir + entry.Name(); entry.IsDir() {
			paths = append(paths, path+"/")
		} else {
			paths = append(paths, path)
		}
	}
	return paths
}

func startingWith(typed string, words []string) (matches []string) {
	for _, word := range words {
		if strings.HasPrefix(word, typed) {
			matches = append(matches, word)
		}
	}
	return matches
}

func prefixed(prefix string, words []string) (longer []string) {
	for _, word := range words {
		longer = append(longer, prefix+word)
	}
	return longer
}
