package viewer

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/scarp3d/scarp/app"
	"github.com/scarp3d/scarp/internal/fetch/serverwait"
	"github.com/scarp3d/scarp/internal/tool/viewer/document"
)

func TestABusyServerIsShownAndItsSecretsAreNot(t *testing.T) {
	var asked atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if asked.Swap(true) {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		w.Header().Set("Retry-After", "1")
		w.WriteHeader(http.StatusServiceUnavailable)
	}))
	defer server.Close()
	d := newTestViewer(t)
	defer serverwait.Watch(d.Queue.Wake)()
	d.Loader.Open(strings.Replace(server.URL, "//", "//me:secret@", 1)+"?token=a/secret", nil)
	seen := fmt.Sprint(d.State(), document.NameOf(server.URL+"/dem.tif#secret"))
	for d.Loader.Working() {
		<-d.woke
		d.update(app.Input{})
		seen += fmt.Sprint(d.State())
	}
	if !strings.Contains(seen, "is busy; trying again in 1 s") || !strings.Contains(seen, "403") || strings.Contains(seen, "secret") {
		t.Errorf("the user saw %s", seen)
	}
}
