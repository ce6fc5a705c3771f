package scenefile

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"

	"github.com/scarp3d/scarp/internal/codec/srgb"
	"github.com/scarp3d/scarp/internal/fetch/weburl"
	"github.com/scarp3d/scarp/terrain"
)

// loadOverlay gives a terrain the images and the tint that the settings name.
func (l *loader) loadOverlay(t *terrain.Terrain) (err error) {
	values, over := terrainSettings.of(l), &t.Overlay
	if values.Tint != "" {
		over.Tint.Stops, err = parseTint(values.Tint, t)
		if err != nil {
			return settingErrorf("terrain.tint.colors: %w", err)
		}
	}
	for i, path := range []string{values.Splat, values.SecondSplat} {
		if path != "" {
			over.Splats[i], _, err = l.openImage(path)
			if err != nil {
				return err
			}
		}
	}
	if values.Drape == "" {
		l.noteNoEffect("without terrain.drape.source", l.givenRequiring("terrain.drape.source!="))
		return nil
	}
	over.Drape.Image, over.Drape.Georeference, err = l.openImage(values.Drape)
	if err != nil {
		return err
	}
	if (over.Drape.Georeference == nil) != (t.Georeference == nil) {
		l.notef("only one of %s and the terrain has a georeference; stretching the image over the terrain", weburl.Redact(values.Drape))
	}
	draped := *t // with nothing else that could be at fault
	draped.Layers, draped.Overlay = nil, terrain.Overlay{Drape: over.Drape}
	if err := draped.Validate(); err != nil {
		return fmt.Errorf("%s: %w", weburl.Redact(values.Drape), err)
	}
	return nil
}

func parseTint(text string, t *terrain.Terrain) (stops []terrain.Stop, err error) {
	switch text {
	case "none":
		return nil, nil
	case "atlas":
		return t.AtlasTint(), nil
	}
	words := strings.Split(text, ",")
	low, high := t.Altitudes()
	for i, word := range words {
		stop := terrain.Stop{Height: (low + (high-low)*float64(i)/float64(max(len(words)-1, 1))) / cmp.Or(t.Exaggeration, 1)}
		height, color, placed := strings.Cut(word, ":")
		if placed {
			stop.Height, err = strconv.ParseFloat(strings.TrimSpace(height), 64)
		} else {
			color = word
		}
		bytes, badColor := hex.DecodeString(strings.TrimPrefix(strings.TrimSpace(color), "#"))
		if err != nil || badColor != nil || len(bytes) != 3 {
			return nil, fmt.Errorf("%q is not atlas, none, or a stop such as 800:#d8c890", word)
		}
		for k, encoded := range bytes {
			stop.Color[k] = srgb.Decode(float64(encoded) / 255)
		}
		stops = append(stops, stop)
	}
	return stops, nil
}
