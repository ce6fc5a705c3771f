// Package promise has no code. Its tests hold Scarp to what it tells its users:
//
//   - nothing goes from the API, the commands, their flags or the settings, as testdata/promised.txt lists them;
//   - the scene and the bake of the first release, in testdata/v1, open as they did;
//   - the manual's commands, Go, scenes and links work, and imports follow its table of packages.
//
// A release adds what is new to the list with
//
//	go test ./test/promise -run Promised -update
package promise
