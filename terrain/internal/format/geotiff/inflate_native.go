//go:build !js

package geotiff

import "github.com/klauspost/compress/zlib"

var newInflater = zlib.NewReader
