# make demo   opens the viewer, or writes scarp.png where there is no display; ARGS go to either
# make web    serves the viewer's page on localhost, at PORT; ARGS go to scarp site
# make dist   writes an archive of both programs and the page's WebAssembly in DIST; `make windows` does so for Windows
# make player builds build/player from the release, or from COMMIT, for `scarp bench --release`
# make race   runs the tests of concurrent code under the race detector
# make soak   draws 10,000 frames of 200 scenes, and checks that memory stays flat
# make sweep  looks for pinholes and cracks from 5,000 cameras
# make wine   runs the Windows build under Wine, and compiles the shaders of the last `make test` for Direct3D 12
# make check  runs the linters and the quick tests
# make test   runs the linters and all tests
#
# Each first installs the system packages that it lacks, on Debian and Ubuntu.

ARGS ?=
PORT ?= 8080
DIST ?= build/dist
DIST_FLAGS ?= -trimpath

NEED := scripts/need-packages.sh
RENDER_PACKAGES := gcc:gcc libc6-dev libvulkan1 mesa-vulkan-drivers
WINDOW_PACKAGES := $(RENDER_PACKAGES) xorg-dev libgl-dev
WINDOWS_CC := x86_64-w64-mingw32-gcc
WINDOWS_PACKAGES := gcc-mingw-w64-x86-64-win32:$(WINDOWS_CC)
CHECK_PACKAGES := $(WINDOW_PACKAGES) nodejs:node npm:npm gdal-bin:gdal_translate
TEST_PACKAGES := $(CHECK_PACKAGES) $(WINDOWS_PACKAGES) g++:g++ git:git xvfb:Xvfb xdotool:xdotool imagemagick:import libegl1 libegl-mesa0 libgl1-mesa-dri firefox-esr:firefox-esr

LINT := build/linter/bin/golangci-lint
TSC := web/node_modules/.bin/tsc
WASM := GOOS=js GOARCH=wasm
WINDOWS := GOOS=windows GOARCH=amd64 CGO_ENABLED=1 CC=$(WINDOWS_CC)

# Only Linux can lack a display, and there the viewer needs X11 or XWayland.
HEADLESS := $(if $(DISPLAY),,$(filter Linux,$(shell uname -s)))

.PHONY: demo web dist windows player race soak sweep wine lint setup setup-check gotest
.PHONY: check check-steps check-packages check-golden check-promise
.PHONY: test test-steps test-windows test-renderer-1 test-renderer-2 test-packages test-metal test-browsers

demo:
ifeq ($(HEADLESS),)
	@$(NEED) $(WINDOW_PACKAGES)
	go build -o build/ ./cmd/demo
	build/demo $(ARGS)
else
	@$(NEED) $(RENDER_PACKAGES)
	go build -o build/ ./cmd/scarp
	build/scarp render $(ARGS) -o scarp.png
	@echo "There is no display, so the picture is in scarp.png"
endif

web:
	@$(NEED) $(RENDER_PACKAGES)
	rm -rf build/web
	go run ./cmd/scarp site $(ARGS) -o build/web
	go run ./web/serve -dir build/web -port $(PORT)

dist:
	@$(NEED) $(WINDOW_PACKAGES)
	scripts/dist.sh "$(DIST)" $(DIST_FLAGS)

windows:
	@$(NEED) $(WINDOWS_PACKAGES)
	$(WINDOWS) scripts/dist.sh "$(DIST)" $(DIST_FLAGS)

player:
	@$(NEED) $(RENDER_PACKAGES) git:git
	scripts/player.sh $(COMMIT)

# The lint target does the vetting.
TEST_FLAGS := -timeout 60m -vet off
# -count 1 turns off Go's test cache, which does not see the GPU's driver, the real data, or the sources of programs that a test builds.
TEST := go test -count 1 $(TEST_FLAGS)

race:
	@$(NEED) $(TEST_PACKAGES)
	$(TEST) -race -run 'TwoDevices|LongWork|Soak|Paged' ./test/render
	$(TEST) -race ./bake ./gpu/... ./material ./terrain/... ./internal/heightfield/... ./internal/tool/atomicfile ./internal/tool/output ./internal/tool/viewer

soak:
	@$(NEED) $(RENDER_PACKAGES)
	$(TEST) -v -run '^TestSoak$$' ./test/render -soak.frames 10000 -soak.swaps 200

sweep:
	@$(NEED) $(RENDER_PACKAGES)
	$(TEST) -timeout 0 -v -run '^TestPinholes$$' ./test/render -pinholes.cameras 1000 -pinholes.height 180

wine:
	@$(NEED) $(TEST_PACKAGES) wine:wine wine64 xauth
	xvfb-run --auto-servernum scripts/wine/check.sh $(wildcard build/shaders)

# The compiler and the linters otherwise spend much of their time collecting garbage.
check test lint: export GOGC ?= 400

# GOTEST is go test, and also lists in SKIPPED the tests that lacked real data.
SKIPPED ?= build/skipped
GOTEST = build/gotest run $(SKIPPED) $(TEST_FLAGS)
PARALLEL := --jobs --output-sync --no-print-directory

check: setup-check
test: setup

# Each runs its steps, and then counts the skipped tests even if a step failed.
check test: export SKIPPED = build/skipped-by-$@
check test: gotest
	@rm -f $(SKIPPED)
	@$(MAKE) --no-print-directory $@-steps; status=$$?; build/gotest count $(SKIPPED) && exit $$status

gotest:
	@go build -o build/ ./scripts/gotest

# The quick tests are those that run with -short; a slow test opts out with slow.SkipIfShort. The folders in WHOLE_PRODUCT,
# whose tests run programs or draw many pictures, are left out, except for the golden scenes and test/promise.
WHOLE_PRODUCT := test|cmd|examples|bench|scripts

check-steps:
	@$(MAKE) $(PARALLEL) lint check-packages check-golden check-promise

# These two use Go's test cache. Run `go clean -testcache` after changing the driver or the files in the real data's folder.
check-packages: gotest
	$(GOTEST) -short $$(go list ./... | grep -vE "^$$(go list -m)/($(WHOLE_PRODUCT))(/|$$)")

check-golden: gotest
	$(GOTEST) -run '^TestGoldenScenes$$' ./test/render

# These tests run the go command, whose inputs the cache does not see.
check-promise: gotest
	$(GOTEST) -count 1 -short ./test/promise

# The renderer's tests take turns on one device, so two processes share them out.
# Metal's check and the browser's tests come last, to compile every shader that the others built.
test-steps: export SCARP_SHADERS := $(CURDIR)/build/shaders
test-steps:
	rm -rf build/shaders && mkdir -p build/shaders
	go build ./...
	@$(MAKE) $(PARALLEL) lint test-windows test-renderer-1 test-renderer-2 test-packages
	@$(MAKE) $(PARALLEL) test-metal test-browsers

test-browsers: gotest
	$(GOTEST) -count 1 ./test/e2e

test-metal:
ifeq ($(shell uname -sm),Linux x86_64)
	scripts/metal/check.sh build/shaders
endif

test-renderer-1: gotest
	$(GOTEST) -count 1 -run '^Test[A-E]' ./test/render

test-renderer-2: gotest
	$(GOTEST) -count 1 -skip '^Test[A-E]' ./test/render

test-packages: gotest
	$(GOTEST) -count 1 $$(go list ./... | grep -v -e /e2e -e /test/render)

# This shows only that they compile and link, so it spends nothing on optimising.
test-windows:
	$(WINDOWS) CGO_CFLAGS=-O0 go build -gcflags=all='-N -l -dwarf=false' -ldflags='-s -w' -o build/windows/ ./cmd/scarp ./cmd/demo

lint: setup-check
	$(LINT) run ./...
	$(WASM) $(LINT) run ./...
	go vet ./...
	$(WASM) go vet ./...
	$(TSC) --checkJs -p web

# setup-check installs what the linters and the quick tests need, and setup adds what the other tests need.
setup-check:
	@$(NEED) $(CHECK_PACKAGES)
	@[ web/node_modules/.package-lock.json -nt web/package-lock.json ] || (cd web && npm ci --ignore-scripts --no-audit --no-fund)
	@scripts/need-linter.sh "$(CURDIR)/build/linter"

setup: setup-check
	@$(NEED) $(TEST_PACKAGES)
	@scripts/need-chromium.sh
