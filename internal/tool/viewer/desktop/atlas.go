package desktop

import (
	"image"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const atlasWidth, atlasHeight = 2048, 1024

// atlas is a texture atlas of the glyphs and thumbnails that have been shown, packed in rows (shelf packing).
type atlas struct {
	image   *image.RGBA
	places  map[any]place
	next    image.Point
	shelf   int  // the height of the current row
	changed bool // since it was uploaded
}

// place is a rectangle of the atlas, and the offset of its top left corner from the pen position.
type place struct {
	texels image.Rectangle
	offset image.Point
}

// resetIfFull empties the atlas when three quarters are used, so that one frame's new entries always fit.
func (a *atlas) resetIfFull() {
	if a.image == nil || a.next.Y > atlasHeight*3/4 {
		*a = atlas{image: image.NewRGBA(image.Rect(0, 0, atlasWidth, atlasHeight)), places: map[any]place{}}
	}
}

// find returns the place of a picture, which is made on first use. The place is empty if the atlas is full.
func (a *atlas) find(key any, create func() image.Image) place {
	if p, ok := a.places[key]; ok {
		return p
	}
	picture := create()
	bounds := picture.Bounds()
	if a.next.X+bounds.Dx() > atlasWidth {
		a.next, a.shelf = image.Pt(0, a.next.Y+a.shelf), 0
	}
	p := place{bounds.Sub(bounds.Min).Add(a.next), bounds.Min}
	if p.texels.Empty() || !p.texels.In(a.image.Rect) {
		a.places[key] = place{}
		return place{}
	}
	draw.Draw(a.image, p.texels, picture, bounds.Min, draw.Src)
	a.places[key], a.next.X, a.shelf, a.changed = p, p.texels.Max.X, max(a.shelf, bounds.Dy()), true
	return p
}

// typeface is a font at one size in pixels.
type typeface struct {
	face           font.Face
	advances       map[rune]fixed.Int26_6
	height, ascent int // of a line, and from its top to the baseline
}

func newTypeface(file []byte, pixels float64) (*typeface, error) {
	parsed, err := opentype.Parse(file)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: math.Round(pixels), DPI: 72})
	if err != nil {
		return nil, err
	}
	const lineSpacing = 1.38 // chosen by eye
	height := int(math.Round(lineSpacing * pixels))
	return &typeface{face, map[rune]fixed.Int26_6{}, height, (height + face.Metrics().CapHeight.Round() + 1) / 2}, nil
}

func (t *typeface) advance(r rune) fixed.Int26_6 {
	advance, ok := t.advances[r]
	if !ok {
		advance, _ = t.face.GlyphAdvance(r) // for a missing glyph, that of the replacement box
		t.advances[r] = advance
	}
	return advance
}

func (t *typeface) width(text string) int {
	var sum fixed.Int26_6
	for _, r := range text {
		sum += t.advance(r)
	}
	return sum.Ceil()
}

// glyph returns a rune's place for a subpixel pen position. Each quarter of a pixel has its own bitmap,
// so that letters are evenly spaced without being resampled.
func (t *typeface) glyph(a *atlas, r rune, pen fixed.Int26_6) place {
	type key struct {
		t        *typeface
		r        rune
		fraction fixed.Int26_6
	}
	k := key{t, r, pen & 0b110000}
	return a.find(k, func() image.Image {
		bounds, mask, from, _, _ := t.face.Glyph(fixed.Point26_6{X: k.fraction}, r)
		picture := image.NewAlpha(bounds)
		if mask != nil {
			draw.Draw(picture, bounds, mask, from, draw.Src)
		}
		for i, cover := range picture.Pix { // blending in sRGB would thin light text on a dark background; the exponent was tuned by eye
			picture.Pix[i] = uint8(math.Round(255 * math.Pow(float64(cover)/255, 0.8)))
		}
		return picture
	})
}
