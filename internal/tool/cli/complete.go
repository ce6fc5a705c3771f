package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/internal/fileformat"
	"github.com/scarp3d/scarp/internal/fileformat/dem"
	"github.com/scarp3d/scarp/internal/fileformat/meshformat"
	"github.com/scarp3d/scarp/scenefile"
	"github.com/spf13/cobra"
)

// builtInInputs are the inputs that need no file.
var builtInInputs = strings.Fields("shape:plane shape:sphere shape:box shape:torus builtin:landscape builtin:rock builtin:stones builtin:grass builtin:snow " +
	"builtin:conifer builtin:broadleaf builtin:bush builtin:tuft builtin:boulder")

// inputExtensions returns the usual extensions of input files, without their dots.
func inputExtensions() []string {
	return fileformat.WithoutDots(slices.Concat([]string{".toml"}, dem.Extensions(), []string{".zip"}, meshformat.ReadExtensions()))
}

// Complete registers the shell completion of a flag's value. It panics if the command has no such flag.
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

// Cameras completes the last name in a comma-separated list of the input's saved cameras.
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
	case strings.Contains(typed, ":") && startingWith(typed, builtInInputs) != nil:
		return startingWith(typed, builtInInputs), cobra.ShellCompDirectiveNoFileComp
	}
	return inputExtensions(), cobra.ShellCompDirectiveFilterFileExt
}

func completeSetting(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	const keepTyping = cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	key, value, hasKey := strings.Cut(typed, "=")
	if !hasKey {
		return settingKeysWithPrefix(typed), keepTyping
	}
	var values []string
	directive := cobra.ShellCompDirectiveNoFileComp
	for _, s := range scenefile.Settings() {
		switch {
		case s.Key != key:
		case s.Bool:
			values = []string{"true", "false"}
		case s.File: // shells do not agree on how to complete a path after an equals sign
			values, directive = pathsInFolderOf(value), keepTyping
		default:
			values = s.Choices
		}
	}
	return prefixed(key+"=", startingWith(value, values)), directive
}

// settingKeysWithPrefix completes a key one level at a time, as a shell completes a path.
func settingKeysWithPrefix(typed string) (keys []string) {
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

func pathsInFolderOf(typed string) (paths []string) {
	dir, _ := filepath.Split(typed)
	entries, _ := os.ReadDir(filepath.Clean(dir)) // an unreadable folder has no completions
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
