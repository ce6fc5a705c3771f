package site

import (
	"bytes"
	"encoding/json"
	"image"
	"image/jpeg"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// firstReleaseRecord holds the checksums of the files common to all sites of Scarp 0.1.0, which wrote no record.
var firstReleaseRecord = record{
	"address.js":             "0139b01cc6976395e2f2ce6588e6732f6568f412582dfb17646b76111a99a04a",
	"controls.js":            "c7c074f7d7f915bc13b8d6897d78fe3b6125f789fa9b5498ff984c1d400702dc",
	"dom.js":                 "b388737b7ec1a3460259f6bd8ff34a3cc34d89851169e52000bc750febaeb8b5",
	"download.js":            "fcc56901ad4f66dc5bfb423286cd6242f9728c750d605a4692843f83c035ca50",
	"drop.js":                "63dd6602f882fdd41118bda2d891b3620968318921596546d74c9c34a1386672",
	"engine.js":              "e75f374f6cc214cfd5b1d93f698b1bce739fcbf9fb0be2a3366295c31324f59a",
	"files.js":               "4e005941b2b8a2f456bfe3efa837bcbab76ab1d38fa3ff4a053d55f51e458438",
	"gallery/culling.jpg":    "aae021744603682e7ba349b8f115e17710ba9639ecc9746c82dbb6ac17f84ce0",
	"gallery/landscape.jpg":  "c2c43bf843deefa1c1b279f67256064f68e6093bdd21596d2bcf6cdda60b8762",
	"gallery/parallax.jpg":   "9ec72c4eae3053db33500baad6d8235ccbc823886674fe712783e99ae00c7c74",
	"gallery/partitions.jpg": "f0a499e467822545b2f5d413dd0d0297cbc468be13ba2b3e6411e4f2097a413c",
	"gallery/seams.jpg":      "163623bfaa400ef5e66cd7c5a46ca3c605430c352d47ead9e2720955a0eeb1be",
	"gallery/triplanar.jpg":  "b7c642bd184299420ee29c1d35e4e27a3dd81d5c319f8f1abf5b4da55cc13103",
	"icon.svg":               "9ceea49dd7d7aeecbf0235533c232629f51606f413d5e39fda4fe27af5883b7d",
	"input.js":               "4f490385fbbef83290c9ceca684548f380f981530dde0204d4f7a6b7c0149ead",
	"inspector.js":           "fe06336c4f29332cc85a3951963355bea573351c121d1749bfe7cfe1f0bd8868",
	"marks.js":               "c22028139c1e52ed344a102e8300fc135b28e4ee3d6e2e92c5439d986c9badd4",
	"pace.js":                "6b4be63ae731b19bddd5b87514a36a085457ae15062e702dc903f13cd07f26a6",
	"page.css":               "2a995206879eae097d0561d9c91e9dcf2f3355051d5c1546ba6305807df48fd3",
	"page.js":                "ca8f2ae075355b6399b76a2252aebbf2e305e0030724d78225bc533a429bfdd1",
	"panel.css":              "4e17378c3da823f0169214ff1276efa7673546843042113d92c691e7e366b5cc",
	"scarp.js":               "745588586630da0a9c5f6148075a2b13ff9ebe77efba0284afe312f3134af9d4",
	"worker.js":              "b3a186afccfcc83d8deba3391d5b076314bfea3a30442838d64ea44ec875d157",
	runtimeName:              "0c949f4996f9a89698e4b5c586de32249c3b69b7baadb64d220073cc04acba14",
	pageName:                 "ab71e789876c562a9865663035f3419b20814d651bded70000deb604b023c0bb", // without its title and its optional parts
}

// unknownChecksum marks a file that Scarp wrote, but that may have been edited since. It matches no file.
const unknownChecksum = "unknown"

// inferRecord works out which files of a site with no checksums are unchanged. A doubtful file counts as edited.
// It returns nil if the folder holds no site.
func inferRecord(dir string) record {
	read := func(name string) []byte {
		data, _ := os.ReadFile(filepath.Join(dir, name)) // a missing file fails every check below
		return data
	}
	var m manifest
	if json.Unmarshal(read(manifestName), &m) != nil || m.Wasm == 0 {
		return nil
	}
	r := maps.Clone(firstReleaseRecord)
	infer := func(name string, unchanged bool) {
		r[name] = checksum(filepath.Join(dir, name))
		if !unchanged || r[name] == "" {
			r[name] = unknownChecksum
		}
	}
	text, _ := json.MarshalIndent(m, "", "  ") // it was just decoded
	infer(manifestName, bytes.Equal(text, read(manifestName)))
	infer(pageName, checksumOf(untemplatedPage(read(pageName))) == firstReleaseRecord[pageName])
	infer(stillName, isOurStill(read(stillName)))
	wasm, err := os.Stat(filepath.Join(dir, wasmName))
	infer(wasmName, err == nil && wasm.Size() == m.Wasm)
	for name, size := range m.Files { // 0.1.0 wrote these before demo.wasm, so a later date means an edit
		info, errScene := os.Stat(filepath.Join(dir, sceneFolder, name))
		infer(sceneFolder+"/"+name, err == nil && errScene == nil && info.Size() == size && !info.ModTime().After(wasm.ModTime()))
	}
	return r
}

var pageTitle = regexp.MustCompile(`<title>([^<]*)</title>`)

// untemplatedPage removes from a page of 0.1.0 the parts that its template filled in.
func untemplatedPage(page []byte) []byte {
	found := pageTitle.FindSubmatch(page)
	if found == nil {
		return nil
	}
	title := string(found[1])
	if !bytes.Contains(page, []byte(`<span id="name">`+title+"<")) {
		return nil
	}
	return []byte(strings.NewReplacer(
		"<title>"+title+"<", "<title><", `<span id="name">`+title+"<", `<span id="name"><`, `"loading" data-published>`, `"loading">`,
		`<img id="still" src="still.jpg" alt="A still of `+title+`">`, "", `<b id="instead">This is a still. </b>`, "",
	).Replace(string(page)))
}

// isOurStill reports whether a JPEG starts with the tables of Go's encoder at the quality of the first release's stills.
// Cameras and image editors write their own, after a JFIF or Exif segment.
func isOurStill(data []byte) bool {
	const quality, throughTables = 70, 136 // the second is the length in bytes of the start marker and the quantisation tables
	var sample bytes.Buffer
	_ = jpeg.Encode(&sample, image.NewRGBA(image.Rect(0, 0, 1, 1)), &jpeg.Options{Quality: quality}) // writing to a buffer cannot fail
	return bytes.HasPrefix(data, sample.Bytes()[:throughTables]) && bytes.HasSuffix(data, []byte("\xff\xd9"))
}
