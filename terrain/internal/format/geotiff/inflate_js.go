package geotiff

import "compress/zlib"

// The standard library's inflater is slower, but it is linked into the WebAssembly build anyway.
var newInflater = zlib.NewReader
