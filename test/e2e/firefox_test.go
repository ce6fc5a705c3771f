//go:build linux

package e2e

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// firefoxPreferences turn WebGPU on for a software adapter, and keep the browser off the network: it can look up no name.
const firefoxPreferences = `
user_pref("dom.webgpu.enabled", true);
user_pref("dom.webgpu.workers.enabled", true);
user_pref("gfx.webgpu.ignore-blocklist", true);

user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);

user_pref("marionette.port", 0);
user_pref("browser.download.folderList", 2);
user_pref("browser.download.dir", %q);
user_pref("browser.download.alwaysOpenPanel", false);
`

// firefox is a Firefox on a display of its own. It is driven by Marionette, its own protocol: WebDriver's commands
// as JSON over a socket, each message after its length and a colon.
type firefox struct {
	t         *testing.T
	display   []string
	downloads string
	socket    *bufio.ReadWriter
	commands  int
	wait      func() error // for its process to end
}

func newFirefox(t *testing.T) *firefox {
	t.Helper()
	profile := t.TempDir()
	f := &firefox{t: t, downloads: t.TempDir()}
	f.display = startDisplay(t, "640x480")
	must(t, os.WriteFile(filepath.Join(profile, "user.js"), fmt.Appendf(nil, firefoxPreferences, f.downloads), 0o644))

	env := append([]string{"HOME=" + profile, "XDG_RUNTIME_DIR=" + profile, "MOZ_ENABLE_WAYLAND=0", "MOZ_CRASHREPORTER_DISABLE=1"}, f.display...)
	c := command(t, env, "firefox-esr", "--marionette", "--no-remote", "--profile", profile, "--width", "500", "--height", "300", "about:blank")
	c.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	c.Cancel = func() error { return syscall.Kill(-c.Process.Pid, syscall.SIGKILL) } // with its children, which write to the profile
	must(t, c.Start())
	f.wait = sync.OnceValue(c.Wait)
	t.Cleanup(func() { _ = f.wait() }) // it ends by the signal

	var port []byte
	for deadline := time.Now().Add(waitLimit); len(port) == 0 && time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		port, _ = os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
	}
	socket, err := net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
	must(t, err)
	t.Cleanup(func() { _ = socket.Close() })
	must(t, socket.SetDeadline(time.Now().Add(4*waitLimit)))
	f.socket = bufio.NewReadWriter(bufio.NewReader(socket), bufio.NewWriter(socket))
	f.receive(new(any)) // its greeting
	f.do("NewSession", map[string]any{"timeouts": map[string]any{"script": waitLimit.Milliseconds()}}, nil)
	return f
}

// browserCrash is the panic of a test whose browser has died as a whole, and not just in the page's process.
type browserCrash struct{}

// connected ends the test if the socket has failed, and panics with [browserCrash] if that is because Firefox crashed.
func (f *firefox) connected(err error) {
	f.t.Helper()
	if errors.Is(err, io.EOF) || errors.Is(err, syscall.ECONNRESET) || errors.Is(err, syscall.EPIPE) {
		if exit, ok := errors.AsType[*exec.ExitError](f.wait()); ok && exit.Sys().(syscall.WaitStatus).Signal() == syscall.SIGSEGV {
			panic(browserCrash{})
		}
	}
	must(f.t, err)
}

func (f *firefox) receive(message any) {
	f.t.Helper()
	var length int64
	_, err := fmt.Fscanf(f.socket, "%d:", &length)
	f.connected(err)
	text, err := io.ReadAll(io.LimitReader(f.socket, length))
	f.connected(err)
	must(f.t, json.Unmarshal(text, message))
}

// do carries out a command, and stores its value unless that is nil.
func (f *firefox) do(name string, parameters map[string]any, value any) {
	f.t.Helper()
	f.commands++
	text, err := json.Marshal([]any{0, f.commands, "WebDriver:" + name, parameters})
	must(f.t, err)
	_, _ = fmt.Fprintf(f.socket, "%d:%s", len(text), text) // flushing reports any error
	f.connected(f.socket.Flush())
	var failure struct{ Error, Message string }
	f.receive(&[]any{new(int), new(int), &failure, &struct{ Value any }{value}})
	if failure.Error != "" {
		f.t.Fatalf("%s: %s: %s", name, failure.Error, failure.Message)
	}
}

// eval stores the value of an expression, in which $ is querySelector.
func (f *firefox) eval(value any, format string, args ...any) {
	f.t.Helper()
	f.do("ExecuteScript", map[string]any{"script": "const $ = (s) => document.querySelector(s); return (" + fmt.Sprintf(format, args...) + ")"}, value)
}

// until waits for an expression to hold, and ends the test if the page fails meanwhile.
func (f *firefox) until(format string, args ...any) {
	f.t.Helper()
	var isTrue bool
	var failure string
	for deadline := time.Now().Add(waitLimit); !isTrue; time.Sleep(100 * time.Millisecond) {
		f.eval(&isTrue, "Boolean("+format+")", args...)
		f.eval(&failure, `$("#notice.failed #message")?.textContent ?? ""`)
		if failure != "" || time.Now().After(deadline) {
			f.t.Fatalf("waiting for %s, the page says %q", fmt.Sprintf(format, args...), failure)
		}
	}
}

func (f *firefox) pick(paths ...string) {
	f.t.Helper()
	var element map[string]string
	f.eval(&element, `$("#files")`)
	for _, id := range element {
		f.do("ElementSendKeys", map[string]any{"id": id, "text": strings.Join(paths, "\n")}, nil)
	}
}

// canvas returns what the display shows of the canvas.
func (f *firefox) canvas() image.Image {
	f.t.Helper()
	f.until(`!$("#still").getAnimations().length`)
	var corner image.Point
	f.eval(&corner, `{ X: mozInnerScreenX, Y: mozInnerScreenY }`)
	picture := image.NewRGBA(image.Rect(0, 0, pageWidth, pageHeight))
	draw.Draw(picture, picture.Rect, decode(f.t, run(f.t, f.display, "import", "-silent", "-window", "root", "png24:-")), corner, draw.Src)
	return picture
}

// On a busy machine Firefox's own process now and then crashes: see docs/platforms.md. Only that starts the visit again.
func TestFirefox(t *testing.T) {
	t.Parallel()
	address := host(t, hillsSite(t))
	crashes := func() (crashed bool) {
		defer func() {
			cause := recover()
			_, crashed = cause.(browserCrash)
			if cause != nil && !crashed {
				panic(cause)
			}
		}()
		visitInFirefox(t, address)
		return false
	}
	const visits = 4
	for range visits {
		if !crashes() {
			return
		}
		t.Log("Firefox itself has crashed")
	}
	t.Errorf("Firefox crashed in all %d visits", visits)
}

// Each scene is drawn on a new device, for which Firefox must not be asked for the canvas's context again.
func visitInFirefox(t *testing.T, address string) {
	t.Helper()
	f := newFirefox(t)
	f.do("Navigate", map[string]any{"url": address}, nil)
	f.eval(nil, `$("body").style.visibility = "hidden", $("canvas").style.cssText += "visibility: visible; width: %dpx; height: %dpx"`, pageWidth, pageHeight)
	f.until(`$("[data-state=ready]")`)
	first := screen(f.canvas).shows(t, "first frame", rendered(t, pageWidth, pageHeight, hillsScene(t)...))

	f.pick(input(t, dunes), input(t, brick))
	f.until(`$("#name").textContent == %q`, strings.TrimSuffix(dunes, ".tif"))
	flags := []string{input(t, dunes), "--set=material.source=" + input(t, brick)}
	second := screen(f.canvas).shows(t, "second scene", rendered(t, pageWidth, pageHeight, flags...))

	f.eval(nil, `Object.assign($("[type=number][name='terrain.exaggeration']"), { value: 3 }).dispatchEvent(new Event("change"))`)
	edited := rendered(t, pageWidth, pageHeight, append(flags, "--set=terrain.exaggeration=3")...)
	if compare(first, second).small() || compare(second, edited).small() {
		t.Fatal("the scenes look alike")
	}
	screen(f.canvas).shows(t, "edited", edited)

	f.eval(nil, `$("#save-menu [value=png]").click()`)
	var saved []string
	for deadline := time.Now().Add(waitLimit); len(saved) != 1 && time.Now().Before(deadline); f.until("true") {
		saved, _ = filepath.Glob(filepath.Join(f.downloads, "*"))
		if len(saved) == 1 {
			if info, err := os.Stat(saved[0]); err != nil || info.Size() == 0 || filepath.Ext(saved[0]) != ".png" { // it is still downloading
				saved = nil
			}
		}
	}
	if len(saved) != 1 {
		t.Fatalf("the downloads are %q", saved)
	}
	screenshot, err := os.ReadFile(saved[0])
	must(t, err)
	if d := compare(decode(t, screenshot), edited); !d.small() {
		t.Errorf("the screenshot differs from the scene by %v", d)
	}
}
