package scenefile

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// TestNoMessageHoldsAURLsSecrets gives a URL to each kind of setting that names a file, whether or not it can read one.
func TestNoMessageHoldsAURLsSecrets(t *testing.T) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 4, 4))); err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/a.png" {
			w.WriteHeader(http.StatusForbidden)
		}
		_, _ = w.Write(picture.Bytes())
	}))
	defer server.Close()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "a.asc"), []byte("ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\n1 2\n3 4\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, key := range []string{
		"terrain.source", "terrain.drape.source", "terrain.splat.source", "sky.source", "lightmap.source", "objects.0.source",
		"material.source", "material.maps.albedo", "material.surface", "sun.elevation",
	} {
		for _, path := range []string{"/a.png", "/refused.zip", "/%zz"} {
			address := strings.Replace(server.URL, "//", "//me:secret@", 1) + path + "?token=secret"
			var said []string
			document, err := Open(filepath.Join(dir, "a.asc"), []string{key + "=" + address})
			if err == nil {
				var build *Build
				build, err = document.Build(BuildOptions{Reading: func(name string) { said = append(said, name) }})
				if err == nil {
					said = append(said, build.Notes...)
				}
			}
			if text := fmt.Sprint(said, err); strings.Contains(text, "secret") || !strings.Contains(text, server.URL) {
				t.Errorf("%s: %s", key, text)
			}
		}
	}
}
