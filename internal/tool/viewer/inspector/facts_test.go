package inspector

import (
	"maps"
	"slices"
	"testing"

	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/scenefile"
)

func TestWhenTagsNameKnownSettingsAndFacts(t *testing.T) {
	facts := slices.AppendSeq(slices.Collect(maps.Keys(sceneFacts)), maps.Keys(materialFacts))
	if err := settings.CheckConditions(scenefile.Settings(), facts); err != nil {
		t.Error(err)
	}
}
