package cli

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"

	"github.com/scarp3d/scarp/internal/fetch/serverwait"
)

// showServerWaits reports waits for a busy server as they happen, since a command's notes are buffered until it ends.
// A terminal gets a countdown that is erased afterwards, and a log gets one line for each wait.
func showServerWaits(ctx context.Context) {
	info, err := os.Stderr.Stat()
	terminal := err == nil && info.Mode()&os.ModeCharDevice != 0
	var mutex sync.Mutex
	shown := ""
	stop := serverwait.Watch(func() {
		mutex.Lock()
		defer mutex.Unlock()
		status := serverwait.Status()
		if terminal && status != shown {
			fmt.Fprintf(os.Stderr, "\r%s\r%s", strings.Repeat(" ", len(shown)), status)
		} else if status != "" && shown == "" {
			fmt.Fprintln(os.Stderr, status)
		}
		shown = status
	})
	context.AfterFunc(ctx, stop)
}
