// Package web holds the files of the viewer's page, which `scarp site` writes out.
//
// Its tests are of what only a browser can show. cmd/demo/e2e runs them in Chromium.
package web
