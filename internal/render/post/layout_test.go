package post

import (
	"testing"

	"github.com/scarp3d/scarp/internal/testutil/layouttest"
)

func TestLayoutsMatchWGSL(t *testing.T) {
	layouttest.Check[toneMapConstants](t, layouttest.Of(t, "render/post/fxaa", "FXAASettings"))
}
