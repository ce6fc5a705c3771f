package desktop

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheParentKeepsAndRescuesUnsavedWork(t *testing.T) {
	t.Chdir(t.TempDir())
	line := func(documents string) string {
		return `{"Session":{"Sources":[{"Name":"hills","Saved":1}],"Steps":[{"Doc":2,"Base":1}],"Unsaved":true},"Documents":` + documents + "}\n"
	}
	edited, err := json.Marshal(map[string]any{"Entries": []map[string]string{{"Key": "sun.azimuth", "Value": "7"}}})
	must(t, err)
	var m Checkpoint
	m.update(line(`{"1":{},"2":` + string(edited) + `,"3":{}}`))
	m.update(line(`{"1":null,"2":null}`))
	m.update(line(`{"1":null,"2":{}}`)[:60]) // the child died in the middle
	if len(m.Documents) != 2 {
		t.Errorf("it holds %d documents, of which the session has 2", len(m.Documents))
	}

	must(t, os.WriteFile("hills-recovered.toml", []byte("earlier"), 0o644))
	err = m.rescue()
	names, _ := filepath.Glob("*")
	text, _ := os.ReadFile("hills-recovered-2.toml")
	if err == nil || !strings.Contains(err.Error(), "hills-recovered-2.toml") || !strings.Contains(string(text), "azimuth = 7") || len(names) != 2 {
		t.Errorf("%v, %q and\n%s", err, names, text)
	}
}
