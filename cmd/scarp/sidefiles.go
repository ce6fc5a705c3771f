package main

import (
	"encoding/xml"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/scarp3d/scarp/internal/tool/output"
	"github.com/scarp3d/scarp/terrain/geo"
)

// sideFile is a sidecar file from which GDAL and QGIS read a picture's georeference.
type sideFile struct {
	path    string
	content string                 // or empty if the picture should have no such file
	agrees  func(text string) bool // reports whether an existing file's text is correct for the new picture too
}

// writeSideFiles writes a picture's world file and .aux.xml file, or removes earlier ones if georef is nil.
//
// A file that Scarp did not write is kept. If it would misplace the new picture, that is an error.
func writeSideFiles(guard *output.Guard, files *output.Batch, picture string, georef *georeference) (notes []string, err error) {
	for _, side := range sideFilesOf(picture, georef) {
		file := output.File{Path: side.path, Role: "the georeference of " + picture}
		if _, err := os.Lstat(side.path); err == nil && guard.Check(file) != nil {
			text, err := os.ReadFile(side.path)
			switch refusal := guard.Check(file); {
			case err == nil && side.agrees(string(text)):
				if side.content != "" {
					notes = append(notes, side.path+" is kept, since it is not Scarp's to replace; it agrees with the new picture")
				}
				continue
			case errors.As(refusal, new(*output.ClashError)):
				return nil, refusal
			}
			return nil, fmt.Errorf("%s would misplace the new %s, and is kept because Scarp did not write it or it has been changed since; move it, or choose another name", side.path, picture)
		}
		if side.content == "" {
			err = files.Remove(file)
		} else {
			err = files.WriteSealed(file, []byte(side.content))
		}
		if err != nil {
			return nil, err
		}
	}
	shared := strings.TrimSuffix(picture, filepath.Ext(picture)) + ".wld" // never touched, since it may belong to another raster
	if _, err := os.Stat(shared); err == nil && georef == nil {
		notes = append(notes, fmt.Sprintf("GIS programs will take %s for the world file of %s, which is not a map", shared, picture))
	}
	return notes, nil
}

// sideFilesOf lists the world file, and the .aux.xml file that adds the coordinate system, and any other spelling of the world file that exists.
func sideFilesOf(picture string, georef *georeference) []sideFile {
	extension := filepath.Ext(picture)
	stem := strings.TrimSuffix(picture, extension)
	extension = strings.ToLower(extension)
	world := sideFile{path: stem + extension[:2] + extension[len(extension)-1:] + "w", agrees: georef.agreesWithWorldFile} // .png gives .pgw
	aux := sideFile{path: picture + ".aux.xml", agrees: georef.agreesWithAux}
	if georef != nil {
		width, rest, _ := strings.Cut(georef.transform.WorldFile(), "\n")
		if !strings.Contains(width, ".") {
			width += ".0" // for the seal's digits to follow
		}
		world.content = width + "\n" + rest
		if georef.epsg != 0 {
			aux.content = fmt.Sprintf("<PAMDataset>\n  <SRS>EPSG:%d</SRS>\n</PAMDataset>\n", georef.epsg)
		}
	}
	sides := []sideFile{world, aux}
	for _, other := range []sideFile{
		{path: stem + strings.ToUpper(filepath.Ext(world.path)), agrees: world.agrees},
		{path: stem + extension + "w", agrees: world.agrees},
		{path: stem + strings.ToUpper(extension+"w"), agrees: world.agrees},
	} {
		info, err := os.Stat(other.path)
		if err == nil && !containsFile(info, sides) { // two spellings are one file on a disk that ignores case
			sides = append(sides, other)
		}
	}
	return sides
}

func containsFile(info os.FileInfo, sides []sideFile) bool {
	for _, side := range sides {
		if other, err := os.Stat(side.path); err == nil && os.SameFile(info, other) {
			return true
		}
	}
	return false
}

func (g *georeference) agreesWithWorldFile(text string) bool {
	theirs, err := geo.ParseWorldFile(text)
	if g == nil || err != nil {
		return false
	}
	ours, err := geo.ParseWorldFile(g.transform.WorldFile()) // with the same rounding
	return err == nil && theirs == ours
}

// epsgCode finds the code of a system as Scarp writes it, or as GDAL rewrites it in WKT.
var epsgCode = regexp.MustCompile(`^\s*EPSG:(\d+)\s*$|"EPSG",\s*"?(\d+)"?\]\]\s*$`)

// agreesWithAux reports whether an .aux.xml file has the same coordinate system and no transform of its own.
// QGIS rewrites the file in that way when it adds a picture's statistics.
func (g *georeference) agreesWithAux(text string) bool {
	var aux struct {
		SRS, GeoTransform string
		GCPList           *struct{}
	}
	if xml.Unmarshal([]byte(text), &aux) != nil || aux.GeoTransform != "" || aux.GCPList != nil {
		return false
	}
	if g == nil || g.epsg == 0 {
		return aux.SRS == ""
	}
	code := epsgCode.FindStringSubmatch(aux.SRS)
	return code != nil && code[1]+code[2] == fmt.Sprint(g.epsg)
}
