package site

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/scarp3d/scarp/internal/codec/zipfile"
	"github.com/scarp3d/scarp/internal/fileformat/dem"
	"github.com/scarp3d/scarp/internal/tool/scrub"
	"github.com/scarp3d/scarp/terrain/elevation"
)

// writeFunc creates one file in a folder or a zip.
type writeFunc func(name string, fill func(io.Writer) error) error

// copyRasters copies the files that [elevation.Files] has listed for a file or a folder.
func copyRasters(ctx context.Context, from fs.FS, source string, names []string, role scrub.Role, write writeFunc) error {
	for _, name := range names {
		var err error
		if name != source && scrub.IsSideFile(name) {
			var data []byte
			data, err = fs.ReadFile(from, name)
			if err == nil && scrub.SideFile(name, data) != nil {
				err = write(name, func(w io.Writer) error { _, err := w.Write(scrub.SideFile(name, data)); return err })
			}
		} else {
			err = withContent(from, name, func(r io.ReaderAt, size int64) error {
				return write(name, func(w io.Writer) error { return copyRaster(ctx, w, name, io.NewSectionReader(r, 0, size), role) })
			})
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// copyRaster copies one file. An archive is repacked with only the members that are read, and without dates, comments or enclosing folders.
func copyRaster(ctx context.Context, w io.Writer, name string, r *io.SectionReader, role scrub.Role) error {
	head := make([]byte, 4)
	_, _ = r.ReadAt(head, 0) // the copy below reports any read error
	// Headerless heights may by chance start like a zip, gzip or JPEG file.
	switch mayBePacked := !dem.IsHeaderless(name); {
	case mayBePacked && bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return copyZip(ctx, w, r, role)
	case mayBePacked && bytes.HasPrefix(head, []byte("\x1f\x8b\x08")):
		return copyGzip(w, r, role)
	case !mayBePacked && bytes.HasPrefix(head, []byte("\xff\xd8")):
		_, err := io.Copy(w, r)
		return err
	}
	return scrub.Image(w, r, r.Size(), role)
}

func copyZip(ctx context.Context, w io.Writer, r *io.SectionReader, role scrub.Role) error {
	archive, err := zipfile.Open(r, r.Size(), zipfile.MaxUnpacked)
	if err != nil {
		return err
	}
	names, err := elevation.Files(ctx, archive, ".")
	if err != nil {
		return err
	}
	packed, prefixDir := zip.NewWriter(w), commonFolder(names)
	if slices.ContainsFunc(names, webTile.MatchString) { // z/x/y folders georeference the tiles, so only the folders before the first digit are dropped
		prefixDir, _ = path.Split(prefixDir[:strings.IndexAny(prefixDir+"0", "0123456789")])
	}
	err = copyRasters(ctx, archive, ".", names, role, func(name string, fill func(io.Writer) error) error {
		member, err := packed.Create(strings.TrimPrefix(name, prefixDir))
		if err != nil {
			return err
		}
		return fill(member)
	})
	if err != nil {
		return err
	}
	return packed.Close()
}

func copyGzip(w io.Writer, r io.Reader, role scrub.Role) error {
	unpacker, err := gzip.NewReader(r)
	if err != nil {
		return err
	}
	data, err := io.ReadAll(unpacker) // the scene has been loaded, so this fits in memory
	if err != nil {
		return err
	}
	packed := gzip.NewWriter(w)
	if err := scrub.Image(packed, bytes.NewReader(data), int64(len(data)), role); err != nil {
		return err
	}
	return packed.Close()
}
