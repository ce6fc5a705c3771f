package scrub

import (
	"bytes"
	"encoding/xml"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/terrain/geo"
)

// scrubGDALMetadata keeps the scale, offset and unit of a GeoTIFF's heights, and adds its notices to a list.
func scrubGDALMetadata(text []byte, notices []string) (string, []string) {
	type item struct {
		Name   string `xml:"name,attr"`
		Sample string `xml:"sample,attr"`
		Role   string `xml:"role,attr"`
		Value  string `xml:",chardata"`
	}
	var metadata struct {
		XMLName xml.Name
		Items   []item `xml:"Item"`
	}
	_ = xml.Unmarshal(bytes.TrimRight(text, "\x00"), &metadata) // like the GeoTIFF reader, keep the items before any syntax error
	metadata.Items = slices.DeleteFunc(metadata.Items, func(i item) bool {
		notices = addField(notices, i.Name, i.Value)
		return !slices.Contains([]string{"scale", "offset", "unittype"}, i.Role)
	})
	if len(metadata.Items) == 0 {
		return "", notices
	}
	kept, _ := xml.Marshal(metadata) // it holds only strings
	return string(kept), notices
}

// IsSideFile reports whether a name is that of a sidecar file that georeferences a raster: a .prj, GDAL's .aux.xml or a world file.
func IsSideFile(name string) bool {
	return sideFileName.MatchString(name) && !rawName.MatchString(name)
}

var (
	sideFileName = regexp.MustCompile(`(?i)\.(prj|aux\.xml|wld|\w+w)$`)
	rawName      = regexp.MustCompile(`(?i)\.(png)?raw$`)
	epsgCode     = regexp.MustCompile(`^\s*(EPSG:)?\d+\s*$`)
)

// SideFile returns the part of a side file that georeferences its raster, or nil if there is none.
func SideFile(name string, data []byte) []byte {
	switch text := string(data); strings.ToLower(path.Ext(name)) {
	case ".xml":
		return scrubAuxXML(data)
	case ".prj":
		if _, err := geo.ParseWKT(text); err != nil && !epsgCode.MatchString(text) {
			return nil
		}
	default:
		if _, err := geo.ParseWorldFile(text); err != nil {
			return nil
		}
	}
	return data
}

func scrubAuxXML(data []byte) []byte {
	type item struct {
		Key   string `xml:"key,attr"`
		Value string `xml:",chardata"`
	}
	type metadata struct{ MDI []item }
	var aux struct {
		XMLName           xml.Name
		SRS, GeoTransform string `xml:",omitempty"`
		Metadata          []metadata
	}
	if xml.Unmarshal(data, &aux) != nil {
		return nil
	}
	var notices []string
	for _, domain := range aux.Metadata {
		for _, i := range domain.MDI {
			notices = addField(notices, i.Key, i.Value)
		}
	}
	aux.Metadata = nil
	if notices != nil {
		aux.Metadata = []metadata{{[]item{{"COPYRIGHT", strings.Join(notices, "\n")}}}}
	} else if aux.SRS == "" && aux.GeoTransform == "" {
		return nil
	}
	kept, _ := xml.MarshalIndent(aux, "", "  ") // it holds only strings
	return append(kept, '\n')
}
