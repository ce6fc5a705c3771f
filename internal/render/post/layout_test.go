package post

import (
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/layouttest"
)

func TestLayoutsMatchWGSL(t *testing.T) {
	layouttest.Check[reprojectionConstants](t, layouttest.Of(t, "render/post/temporal", "Reprojection"))
	layouttest.Check[movedObject](t, layouttest.Of(t, "render/post/object_motion", "MovedObject"))
	layouttest.Check[refinementConstants](t, layouttest.Of(t, "render/post/refine", "Refinement"))
}
