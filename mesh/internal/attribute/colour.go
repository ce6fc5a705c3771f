package attribute

import "github.com/scarp3d/scarp/internal/codec/srgb"

// White is the colour of a vertex that has none.
var White = [4]float32{1, 1, 1, 1}

// Saturate clamps x to 0..1.
func Saturate[F float32 | float64](x F) F { return min(max(x, 0), 1) }

// FromSRGB decodes a vertex colour's sRGB channel to linear light. Negative values become 0.
func FromSRGB(encoded float64) float32 { return float32(srgb.Decode(max(encoded, 0))) }

// ToSRGB clamps a vertex colour's linear channel to 0..1 and encodes it as sRGB.
func ToSRGB(linear float32) float64 { return srgb.Encode(float64(Saturate(linear))) }
