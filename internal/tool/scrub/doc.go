// Package scrub copies a scene's files without what Scarp does not draw: comments, metadata, private paths, thumbnails,
// unused parts and trailing data. Copyright and licence notices stay.
//
// Nothing is re-encoded: pixels and coordinates keep their bytes. Each format has a list of what to keep, so
// anything unknown is dropped. Scrubbing a scrubbed file changes nothing.
//
// [Image] and [Model] choose a format's scrubber, which is in the file of the format's name. [WGSL], [TOMLNotices] and
// [SideFile] handle the other inputs. All of them use [Notices] to pick the lines to keep out of comments and metadata.
package scrub
