// Package web holds the files of the viewer's page, which `scarp site` writes out. Use that command to publish a scene,
// and package app to put a program of your own on a canvas. Which files there are may change, but for scarp.js.
//
// Its tests are of what only a browser can show. test/e2e runs them in Chromium.
package web
