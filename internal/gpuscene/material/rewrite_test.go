package gpumaterial

import (
	"strings"
	"testing"

	"github.com/scarp3d/scarp/wgsl"
)

func FuzzRewrite(f *testing.F) {
	f.Add("#import common/noise\nstruct Vein { tint: f32 }\nconst tint = 1.0; /* { */\r\n" +
		"fn surface(at: SurfacePoint) -> Surface { var s = at.mapped; // }\n s.albedo = parameters.tint * tint; return s; }")
	f.Add("\ufeff#if !A\nvar<private> é: f32;\n#else\n#endif\nfn surface(at: SurfacePoint,) -> Surface { return f(textures.moss); }")
	f.Fuzz(func(t *testing.T, text string) {
		rewritten, err := surfaceKind.rewrite(wgsl.File{Path: "a.wgsl", Text: text}, 0, map[string]string{"parameters.tint": "p", "textures.moss": "t"})
		if err == nil && strings.Count(rewritten, "\n") != strings.Count(text, "\n") {
			t.Errorf("lines have moved in %q", rewritten)
		} else if err != nil && !strings.HasPrefix(err.Error(), "a.wgsl:") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
