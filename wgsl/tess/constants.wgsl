// Code generated from the constants of package tess by `go test ./tess -run ConstantsModule -update`. DO NOT EDIT.

const MODE_ERROR = 0u;
const MODE_EDGE = 1u;
const MODE_DISTANCE = 2u;
const MODE_UNIFORM = 3u;
const MODE_TOLERANCE = 4u; // error mode, with the tolerance in metres at any distance
const CULL_FRUSTUM = 1u; // this and the next seven are the flags of tess_option
const CULL_BACKFACE = 2u;
const CULL_TRIANGLES = 4u;
const MORPH = 8u; // new vertices morph into place
const AS_MODELLED = 16u; // View.AsModelled
const CULL_CONES = 32u; // a source may cull roots by their cones of normals
const EITHER_SIDE = 64u; // View.EitherSide
const MARKED_ONLY = 128u; // View.MarkedOnly
const IMPORTANCE_BINS = 512u;
const TESS_MAX_PLANES = 6u;
const TESS_MEMORY_SLOTS = 129u;
