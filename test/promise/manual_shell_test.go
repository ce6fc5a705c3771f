package promise

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/testutil/slow"
	"github.com/scarp3d/scarp/internal/tool/bench"
)

var (
	shellToken = regexp.MustCompile(`#.*|[<>]+ *[^\s(]+|[<$]\(|[&|;()\n]|(?:[^\s'"&|;()]|'[^']*'|"[^"]*")+`)
	quotes     = regexp.MustCompile(`'([^']*)'|"([^"]*)"`)
	assignment = regexp.MustCompile(`^\w+=`)
)

// commandsOf splits a script into the words of its simple commands, without redirections and variable assignments.
// The script is not given to a shell, so a page's redirections cannot write outside the test's folder.
func commandsOf(script string) (commands [][]string) {
	var words []string
	for _, token := range shellToken.FindAllString(strings.ReplaceAll(script, "\\\n", " ")+"\n", -1) {
		switch {
		case token == "<(" || token == "$(" || (len(token) == 1 && strings.ContainsAny(token, "&|;()\n")):
			if words != nil {
				commands, words = append(commands, words), nil
			}
		case strings.ContainsAny(token[:1], "#<>"), words == nil && assignment.MatchString(token):
		default:
			words = append(words, quotes.ReplaceAllString(token, "$1$2"))
		}
	}
	return commands
}

// Each scarp command is run, on stand-in files and at a tiny size. For commands that need a window, a real GPU or
// minutes, the test checks only that their flags, make targets, packages and tests exist. Other programs are ignored.
func TestTheManualsCommandsRun(t *testing.T) {
	slow.SkipIfShort(t)
	// scarp site gets placeholders for the web viewer. test/e2e builds the real one.
	beside := filepath.Dir(programs()["./cmd/scarp"])
	writeFile(filepath.Join(beside, "demo.wasm"), []byte("\x00asm"))
	writeFile(filepath.Join(beside, "wasm_exec.js"), nil)

	seen := map[string]int{}
	for _, p := range manual() {
		if len(p.blocksIn("sh")) == 0 {
			continue
		}
		dir := workDirFor(t, p)
		for _, b := range p.blocksIn("sh") {
			for _, words := range commandsOf(b.text) {
				var err error
				switch program, args := path.Base(words[0]), words[1:]; {
				case program == "scarp":
					err = runScarp(dir, args)
				case program == "demo":
					err = checkFlags("./cmd/demo", args)
				case program == "make":
					err = checkMake(args)
				case program == "go":
					err = checkGo(args)
				case strings.HasPrefix(words[0], "scripts/"):
					_, err = os.Stat(inRepo(words[0]))
				}
				seen[words[0]]++
				if err != nil {
					t.Errorf("%s: %s: %v", b, strings.Join(words, " "), err)
				}
			}
		}
	}
	if seen["scarp"] < 25 || seen["make"] < 3 || seen["go"] < 5 {
		t.Errorf("too few commands were found: %v", seen)
	}
}

// runScarp runs a scarp command in dir, and checks that it writes its output. URLs are redirected to a local server of dir.
func runScarp(dir string, args []string) error {
	if args[0] == "bench" {
		return checkFlags("./cmd/scarp", args)
	}
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	defer server.Close()
	args = slices.Clone(args)
	for i, arg := range args {
		if before, _, isURL := strings.Cut(arg, "https://"); isURL {
			args[i] = before + server.URL + "/" + path.Base(arg)
		}
	}
	if _, err := run(dir, programs()["./cmd/scarp"], append(args, speedUpFlags(args)...)...); err != nil {
		return err
	}
	if at := slices.Index(args, "-o"); at >= 0 {
		// Numbered frames only start with the name that was given.
		stem, _, _ := strings.Cut(strings.TrimSuffix(args[at+1], path.Ext(args[at+1])), "%")
		if len(must(filepath.Glob(filepath.Join(dir, stem)+string(filepath.Separator)+"*")))+
			len(must(filepath.Glob(filepath.Join(dir, stem+"*"+path.Ext(args[at+1]))))) == 0 {
			return errors.New("it wrote nothing")
		}
	}
	return nil
}

// speedUpFlags returns flags that make a command quick. They override the command's own.
func speedUpFlags(args []string) (flags []string) {
	switch args[0] {
	case "render", "export", "site":
		flags = []string{"--size", "16x9"}
	case "bake":
		flags = []string{"--resolution", "8", "--samples", "1"}
	default:
		return nil
	}
	if slices.Contains(args, "--turntable") || slices.Contains(args, "--flight") {
		flags = append(flags, "--frames", "3")
	}
	if line := strings.Join(args, " "); !strings.Contains(line, "material.source") && !strings.Contains(line, "-JPG.zip") { // generating the built-in materials takes seconds
		flags = append(flags, "--set", "material.source=gray_rocks")
	}
	return flags
}

// checkFlags checks that a program accepts some arguments, without doing their work.
func checkFlags(source string, args []string) error {
	if source == "./bench" { // scarp bench with baselines
		return bench.Command(func(string, *bench.Trial, gpu.Info, bench.Entry) (bench.Entry, string, error) {
			return bench.Entry{}, "", nil
		}).ParseFlags(args)
	}
	_, err := run(scratchDir, programs()[source], append(slices.Clone(args), "--help")...)
	return err
}

// checkMake checks that a make command's targets exist, and that the program accepts the flags in ARGS.
func checkMake(args []string) error {
	for _, arg := range args {
		if passed, ok := strings.CutPrefix(arg, "ARGS="); ok {
			source, words := "./cmd/demo", strings.Fields(passed)
			if slices.Contains(args, "web") {
				source, words = "./cmd/scarp", append([]string{"site"}, words...)
			}
			if err := checkFlags(source, words); err != nil {
				return err
			}
		} else if !assignment.MatchString(arg) && !strings.Contains(readText(inRepo("Makefile")), "\n"+arg+":") {
			return fmt.Errorf("there is no target %s", arg)
		}
	}
	return nil
}

var testFunction = regexp.MustCompile(`(?m)^func ((?:Test|Benchmark|Example|Fuzz)\w*)`)

// checkGo checks that a go command's packages exist, and that each of its patterns matches a test.
func checkGo(args []string) error {
	var tests []string
	for _, arg := range args {
		if rest, ours := strings.CutPrefix(arg, module+"/"); ours {
			arg, _, _ = strings.Cut("./"+rest, "@")
		}
		if arg != "." && !strings.HasPrefix(arg, "./") {
			continue
		}
		dir := inRepo(strings.TrimSuffix(arg, "..."))
		if _, err := os.Stat(dir); err != nil {
			return err
		}
		for _, file := range must(filepath.Glob(filepath.Join(dir, "*_test.go"))) {
			for _, match := range testFunction.FindAllStringSubmatch(readText(file), -1) {
				tests = append(tests, match[1])
			}
		}
	}
	if args[0] == "run" && (args[1] == "./bench" || programs()[args[1]] != "") {
		return checkFlags(args[1], args[2:])
	}
	for i, arg := range args {
		if !slices.Contains([]string{"-run", "-bench", "-fuzz"}, arg) || args[i+1] == "^$" {
			continue
		}
		for pattern := range strings.SplitSeq(args[i+1], "|") {
			if !slices.ContainsFunc(tests, regexp.MustCompile(pattern).MatchString) {
				return fmt.Errorf("no test matches %s", pattern)
			}
		}
	}
	return nil
}
