// Package web holds the files of the viewer's page, which `scarp site` writes out. Use that command to publish a scene,
// and package app to put a program of your own on a canvas. Only scarp.js is a stable interface; the other files may change.
//
// page.js is the page's user interface. It talks through engine.js to worker.js, which runs cmd/demo as WebAssembly.
//
// The package's tests cover what only a browser can show. test/e2e runs them in Chromium.
package web
