//go:build cgo

package driver

import (
	"slices"
	"testing"
)

func TestWorkgroupCountReaders(t *testing.T) {
	got := workgroupCountReaders(`
		struct Place { @builtin(workgroup_id) id: vec3u, @builtin( num_workgroups ) size: vec3u }
		struct Placed { @builtin(workgroup_id) id: vec3u }
		fn directly(@builtin(local_invocation_id) id: vec3u,
			@builtin(num_workgroups) size: vec3u) {}
		fn in_struct(place: Place) {}
		fn other_struct(place: Placed) {}
		fn in_comment(/* @builtin(num_workgroups) */) {} // fn gone(@builtin(num_workgroups) size: vec3u) {}
		fn by_name(num_workgroups: u32) {}`)
	if want := []string{"directly", "in_struct"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
