//go:build linux

package e2e

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/realdata"
)

const module = "github.com/scarp3d/scarp"

// withoutGo is the environment of a machine that has only the archive.
var withoutGo = []string{"PATH="}

// unpacked returns the folder in the archive of `make dist`. It is built without
// -trimpath, which would have Go compile again all that the other tests have.
func unpacked(t *testing.T) string {
	t.Helper()
	return shared("unpacked here", func(dir string) {
		out := t.TempDir()
		run(t, nil, "make", "dist", "DIST="+out, "DIST_FLAGS=")
		archives, err := filepath.Glob(filepath.Join(out, "*"))
		if err != nil || len(archives) != 1 {
			t.Fatalf("make dist left %q: %v", archives, err)
		}
		must(t, os.Mkdir(dir, 0o755))
		run(t, nil, "tar", "-xzf", archives[0], "-C", dir, "--strip-components=1")
	})
}

// runIn is [run] in another working folder.
func runIn(t *testing.T, dir string, env []string, name string, args ...string) string {
	t.Helper()
	c := command(t, env, name, args...)
	c.Dir = dir
	return string(succeed(t, c))
}

// checkRenderAndSite checks that an installed scarp draws what one that is built here does, and writes a whole site.
func checkRenderAndSite(t *testing.T, scarp string, env []string) {
	t.Helper()
	dir := t.TempDir()
	runIn(t, dir, env, scarp, append([]string{"render"}, hillsScene(t, fmt.Sprintf("--size=%dx%d", width, height), "-o", "a.png")...)...)
	if !same(compare(decode(t, []byte(contents(filepath.Join(dir, "a.png")))), rendered(t, width, height, hillsScene(t)...))) {
		t.Error("it draws another picture")
	}
	runIn(t, dir, env, scarp, append([]string{"site"}, hillsScene(t, "--size=32x18", "-o", "site")...)...)
	for name, part := range map[string]string{"demo.wasm": "\x00asm", "wasm_exec.js": "globalThis.Go", "index.html": "still.jpg", "site.json": "hills.toml"} {
		if !strings.Contains(contents(filepath.Join(dir, "site", name)), part) {
			t.Errorf("the site's %s lacks %q", name, part)
		}
	}
}

func TestTheArchiveWorksWithoutGo(t *testing.T) {
	t.Parallel()
	dir := unpacked(t)
	checkRenderAndSite(t, filepath.Join(dir, "scarp"), withoutGo)
	for _, name := range []string{"scarp", "demo"} {
		if got := runIn(t, dir, withoutGo, filepath.Join(dir, name), "--version"); !strings.HasPrefix(got, name+" ") || !strings.Contains(got, "linux/") {
			t.Errorf("%s --version prints %q", name, got)
		}
	}
	if script := runIn(t, dir, withoutGo, filepath.Join(dir, "demo"), "completion", "bash"); !strings.Contains(script, "__start_demo") {
		t.Errorf("demo completion bash prints %.100q", script)
	}
	licences, err := filepath.Glob(filepath.Join(dir, "licences", "*"))
	must(t, err)
	for _, path := range append(licences, filepath.Join(dir, "licences", "github.com_cogentcore_webgpu.txt"), filepath.Join(dir, "docs", "install.md")) {
		if contents(path) == "" {
			t.Errorf("%s is missing or empty", path)
		}
	}
}

// published commits the working tree to a repository of its own. It returns that commit,
// and an environment in which Go fetches the module from there and git reaches nothing else.
func published(t *testing.T) (commit string, env []string) {
	t.Helper()
	repository := t.TempDir()
	env = []string{
		"GOPRIVATE=" + module, "GOWORK=off", "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_GLOBAL=" + os.DevNull,
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://" + repository + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + module,
	}
	git := func(args ...string) []byte {
		return run(t, env, "git", append([]string{"--git-dir", repository, "--work-tree", realdata.Root(), "-c", "user.name=test", "-c", "user.email="}, args...)...)
	}
	run(t, env, "git", "init", "--bare", repository)
	git("add", "--all")
	git("commit", "--message", "The working tree")
	commit = string(bytes.TrimSpace(git("rev-parse", "HEAD")))

	// The module cache is the usual one, so that the dependencies are not compiled again. This takes the commit out of it.
	cache := strings.TrimSpace(string(run(t, nil, "go", "env", "GOMODCACHE")))
	clone := filepath.Join(cache, "cache", "vcs", fmt.Sprintf("%x", sha256.Sum256([]byte("git3:https://"+module))))
	patterns := []string{filepath.Join(cache, module+"@*-"+commit[:12]), filepath.Join(cache, "cache", "download", module, "@v", "*-"+commit[:12]+".*")}
	if _, err := os.Stat(clone); err != nil {
		patterns = append(patterns, clone+"*")
	}
	t.Cleanup(func() {
		for _, pattern := range patterns {
			paths, err := filepath.Glob(pattern)
			must(t, err)
			for _, path := range paths {
				must(t, filepath.WalkDir(path, func(path string, _ os.DirEntry, _ error) error { return os.Chmod(path, 0o700) }))
				must(t, os.RemoveAll(path))
			}
		}
	})
	return commit, env
}

func TestInstallingFromGit(t *testing.T) {
	t.Parallel()
	commit, env := published(t)

	t.Run("go install", func(t *testing.T) {
		bin := t.TempDir()
		runIn(t, bin, append(env, "GOBIN="+bin), "go", "install", "-ldflags=-s -w", module+"/cmd/scarp@"+commit)
		scarp := filepath.Join(bin, "scarp")
		if got := runIn(t, bin, nil, scarp, "--version"); !strings.Contains(got, commit[:12]) {
			t.Errorf("--version prints %q", got)
		}
		checkRenderAndSite(t, scarp, env) // for which it has Go build the viewer from the module cache
	})

	t.Run("another module", func(t *testing.T) {
		dir := t.TempDir()
		must(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte(contents("testdata/importer.go")), 0o644))
		runIn(t, dir, env, "go", "mod", "init", "importer")
		runIn(t, dir, env, "go", "get", module+"@"+commit)
		if got := runIn(t, dir, env, "go", "run", "."); got != "4.00\n" {
			t.Errorf("the program prints %q", got)
		}
	})
}
