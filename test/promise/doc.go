// Package promise has no code. Its tests check what Scarp promises its users and contributors:
//
//   - the API, commands, flags and settings that testdata/promised.txt lists all still exist;
//   - the scene and the bake of the first release, in testdata/v1, still open, with the same meaning;
//   - the manual's commands, Go code, scene files and links work;
//   - the source follows the project's rules, such as the order of imports between layers.
//
// A release adds its new names to testdata/promised.txt with
//
//	go test ./test/promise -run Promised -update
package promise
