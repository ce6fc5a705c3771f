package web

import "embed"

// Files holds every file of a site except its scene and the WebAssembly build. Its index.html is a template.
//
//go:embed index.html *.js *.css *.svg gallery
var Files embed.FS
