// Package gltfcheck lets tests run the Khronos glTF validator. It needs Node.js and npm.
package gltfcheck

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/realdata"
)

// The validator's two highest severities.
const (
	severityError = iota
	severityWarning
)

// Validate fails the test for each error that the validator finds in a GLB file, and logs its warnings.
func Validate(t testing.TB, glb []byte) {
	t.Helper()
	dir := filepath.Join(realdata.Root(), "mesh", "gltf", "testdata", "validator")
	if err := install(dir); err != nil {
		t.Fatalf("installing the glTF validator: %v", err)
	}
	var stderr bytes.Buffer
	node := exec.CommandContext(t.Context(), "node", "validate.js")
	node.Dir, node.Stdin, node.Stderr = dir, bytes.NewReader(glb), &stderr
	report, err := node.Output()
	if err != nil {
		t.Fatalf("running the glTF validator: %v\n%s", err, &stderr)
	}
	var messages []struct {
		Code, Message, Pointer string
		Severity               int
	}
	if err := json.Unmarshal(report, &messages); err != nil {
		t.Fatalf("reading the glTF validator's report: %v", err)
	}
	for _, m := range messages {
		switch m.Severity {
		case severityError:
			t.Errorf("glTF error %s at %s: %s", m.Code, m.Pointer, m.Message)
		case severityWarning:
			t.Logf("glTF warning %s at %s: %s", m.Code, m.Pointer, m.Message)
		}
	}
}

// install runs npm ci if dir has no node_modules. Packages are tested in parallel processes, so it
// installs in a temporary folder and renames the result into place.
func install(dir string) (err error) {
	modules := filepath.Join(dir, "node_modules")
	installed := func() bool {
		_, err := os.Stat(modules)
		return err == nil
	}
	if installed() {
		return nil
	}
	staging, err := os.MkdirTemp(dir, "install-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(staging)) }()
	for _, name := range []string{"package.json", "package-lock.json"} {
		if err := os.Link(filepath.Join(dir, name), filepath.Join(staging, name)); err != nil {
			return err
		}
	}
	npm := exec.Command("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
	npm.Dir = staging
	if output, err := npm.CombinedOutput(); err != nil {
		return fmt.Errorf("npm ci: %w\n%s", err, output)
	}
	if err := os.Rename(filepath.Join(staging, "node_modules"), modules); err != nil && !installed() {
		return err
	}
	return nil
}
