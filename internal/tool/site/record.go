package site

import (
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"github.com/pelletier/go-toml/v2"
	"github.com/scarp3d/scarp/internal/tool/output"
)

// recordName is the file that stores a site's record. It is sealed (see [output.Seal]), and the page does not read it.
const recordName = "checksums.toml"

// record holds the SHA-256 of each file of a site as Scarp wrote it, by its path in the site.
type record map[string]string

// readRecord returns the record of the site in a folder, or nil if the folder holds no site.
func readRecord(dir string) record {
	var r record
	if text, err := os.ReadFile(filepath.Join(dir, recordName)); err != nil || toml.Unmarshal(text, &r) != nil {
		r = inferRecord(dir)
	}
	maps.DeleteFunc(r, func(name, _ string) bool { return !fs.ValidPath(name) || !filepath.IsLocal(name) })
	return r
}

func (r record) encode() ([]byte, error) {
	text, err := toml.Marshal(r)
	return output.Seal(recordName, append([]byte("# The files that scarp site wrote. It replaces only those that still have these checksums.\n"), text...)), err
}

// checksum returns a file's SHA-256, or "" for a link or anything else that Scarp cannot have written.
func checksum(path string) string {
	hash := sha256.New()
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || copyStream(hash, path) != nil {
		return ""
	}
	return hex.EncodeToString(hash.Sum(nil))
}

func checksumOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}
