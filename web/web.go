// Package web holds the files of the viewer's page, which `scarp site` writes out.
//
// Its tests are of what only a browser can show. cmd/demo/e2e runs them in Chromium.
package web

import "embed"

// Files is all of a site but its scene and what Go builds. Its index.html is a template.
//
//go:embed index.html *.js *.css *.svg gallery
var Files embed.FS
