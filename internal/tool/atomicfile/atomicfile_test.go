//go:build unix

package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func text(content string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}
}

// wantOnly checks a file's content, and that nothing was left beside it.
func wantOnly(t *testing.T, path, content string) {
	t.Helper()
	got, err := os.ReadFile(path)
	must(t, err)
	entries, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	if string(got) != content || len(entries) != 1 {
		t.Errorf("the file holds %.20q, want %q, and its folder %v", got, content, entries)
	}
}

func TestWholeOrNotAtAll(t *testing.T) {
	path, full := filepath.Join(t.TempDir(), "out"), errors.New("full")
	must(t, Write(path, text("the first")))
	err := Write(path, func(w io.Writer) error { return errors.Join(text(strings.Repeat("x", 1<<16))(w), full) })
	if !errors.Is(err, full) || !strings.HasPrefix(err.Error(), path+": ") {
		t.Errorf("got %v", err)
	}
	wantOnly(t, path, "the first")
	must(t, Write(path, text("second")))
	wantOnly(t, path, "second")
}

func TestReplacedFileKeepsItsPermissions(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	defer syscall.Umask(syscall.Umask(0o027))
	for _, want := range []fs.FileMode{0o640, 0o600} {
		must(t, Write(path, text("x")))
		info, err := os.Stat(path)
		must(t, err)
		if info.Mode() != want {
			t.Errorf("the mode is %v, want %v", info.Mode(), want)
		}
		must(t, os.Chmod(path, 0o600))
	}
}

func TestErrorNamesTheWantedFile(t *testing.T) {
	for _, path := range []string{filepath.Join(t.TempDir(), "missing", "out"), t.TempDir()} {
		if err := Write(path, text("x")); err == nil || !strings.HasPrefix(err.Error(), path+": ") || strings.Contains(err.Error(), ".scarp-") {
			t.Errorf("got %v", err)
		}
	}
}

func TestLinkIsFollowed(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	must(t, Write(target, text("old")))
	must(t, os.Symlink(target, link))
	must(t, Write(link, text("new")))
	wantOnly(t, target, "new")
}

func TestPipeIsWrittenDirectly(t *testing.T) {
	r, w, err := os.Pipe()
	must(t, err)
	must(t, errors.Join(Write(fmt.Sprint("/dev/fd/", w.Fd()), text("piped")), w.Close()))
	got, err := io.ReadAll(r)
	must(t, errors.Join(err, r.Close()))
	if string(got) != "piped" {
		t.Errorf("got %q", got)
	}
}

// fillBatch writes over one file, and adds another in new folders.
func fillBatch(b *Batch, path string) error {
	dir := filepath.Join(filepath.Dir(path), "new", "deeper")
	return errors.Join(b.Write(path, text("new")), b.Folder(dir), b.Write(filepath.Join(dir, "side"), text("side")))
}

func TestBatchIsAllOrNothing(t *testing.T) {
	path, late := filepath.Join(t.TempDir(), "out"), errors.New("late")
	must(t, Write(path, text("old")))
	if err := Together(func(b *Batch) error { must(t, fillBatch(b, path)); return late }); err != late {
		t.Errorf("got %v", err)
	}
	wantOnly(t, path, "old")
	must(t, Together(func(b *Batch) error { return fillBatch(b, path) }))
	wantOnly(t, filepath.Join(filepath.Dir(path), "new", "deeper", "side"), "side")
}

func TestFailedWriteFailsABatchThatIgnoresIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	must(t, Write(path, text("old")))
	err := Together(func(b *Batch) error {
		_ = b.Write(path+".side", func(w io.Writer) error { return errors.Join(b.files[0].raw.Close(), text("x")(w)) })
		return fillBatch(b, path)
	})
	if !errors.Is(err, fs.ErrClosed) || !strings.HasPrefix(err.Error(), path+".side: ") {
		t.Errorf("got %v", err)
	}
	wantOnly(t, path, "old")
}

func TestAbandonDoesNotWaitForTheWork(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	must(t, Write(path, text("old")))
	defer func() { abandoned = false }()
	written, resume, ended := make(chan error), make(chan struct{}), make(chan error)
	go func() {
		ended <- Together(func(b *Batch) error {
			written <- fillBatch(b, path)
			<-resume
			return nil
		})
	}()
	must(t, <-written)
	Abandon()
	wantOnly(t, path, "old")
	close(resume)
	if <-ended == nil || Write(path, text("later")) == nil {
		t.Error("writing went on")
	}
	wantOnly(t, path, "old")
}
