// Package scrub copies a scene's files without what Scarp does not draw: comments, metadata, private paths, thumbnails,
// unused parts and trailing data. Copyright and licence notices stay.
//
// Nothing is re-encoded: pixels and coordinates keep their bytes. Each format has a list of what to keep, so
// anything unknown is dropped. Scrubbing a scrubbed file changes nothing.
package scrub
