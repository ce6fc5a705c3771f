package geotiff

import "compress/zlib"

// The standard one is slower, but the page has it already.
var newInflater = zlib.NewReader
