package web

import "embed"

// Files is all of a site but its scene and what Go builds. Its index.html is a template.
//
//go:embed index.html *.js *.css *.svg gallery
var Files embed.FS
