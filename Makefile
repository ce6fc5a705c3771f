# make demo   opens the viewer, or writes scarp.png where there is no display; ARGS go to either
# make web    serves the viewer's page on localhost, at PORT; ARGS go to scarp site
# make dist   writes an archive of both programs and the page's WebAssembly in DIST; `make windows` does so for Windows
# make race   runs the tests of concurrent code under the race detector
# make soak   draws 10,000 frames of 200 scenes, and checks that memory stays flat
# make sweep  looks for pinholes and cracks from 5,000 cameras
# make wine   runs the Windows build under Wine, and compiles the shaders of the last `make test` for Direct3D 12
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
TEST_PACKAGES := $(WINDOW_PACKAGES) $(WINDOWS_PACKAGES) g++:g++ git:git xvfb:Xvfb xdotool:xdotool imagemagick:import nodejs:node npm:npm gdal-bin:gdal_translate libegl1 libegl-mesa0 libgl1-mesa-dri firefox-esr:firefox-esr

LINT := build/linter/bin/golangci-lint
WASM := GOOS=js GOARCH=wasm
WINDOWS := GOOS=windows GOARCH=amd64 CGO_ENABLED=1 CC=$(WINDOWS_CC)

# Only Linux can lack a display, and there the viewer needs X11 or XWayland.
HEADLESS := $(if $(DISPLAY),,$(filter Linux,$(shell uname -s)))

.PHONY: demo web dist windows race soak sweep wine test test-windows test-renderer-1 test-renderer-2 test-packages test-metal test-browsers lint setup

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

# Some tests build programs, whose sources Go's test cache does not see. The lint target does the vetting.
TEST := go test -count 1 -timeout 60m -vet off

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
test lint: export GOGC ?= 400

# The renderer's tests take turns on one device, so two processes share them out.
# Metal's check and the browser's tests come last, to compile every shader that the others built.
test: export SCARP_SHADERS := $(CURDIR)/build/shaders
test: setup
	rm -rf build/shaders && mkdir -p build/shaders
	go build ./...
	$(MAKE) --jobs --output-sync --old-file setup lint test-windows test-renderer-1 test-renderer-2 test-packages
	$(MAKE) --jobs --output-sync test-metal test-browsers

test-browsers:
	$(TEST) ./test/e2e

test-metal:
ifeq ($(shell uname -sm),Linux x86_64)
	scripts/metal/check.sh build/shaders
endif

test-renderer-1:
	$(TEST) -run '^Test[A-E]' ./test/render

test-renderer-2:
	$(TEST) -skip '^Test[A-E]' ./test/render

test-packages:
	$(TEST) $$(go list ./... | grep -v -e /e2e -e /test/render)

# This shows only that they compile and link, so it spends nothing on optimising.
test-windows:
	$(WINDOWS) CGO_CFLAGS=-O0 go build -gcflags=all='-N -l -dwarf=false' -ldflags='-s -w' -o build/windows/ ./cmd/scarp ./cmd/demo

lint: setup
	$(LINT) run ./...
	$(WASM) $(LINT) run ./...
	go vet ./...
	$(WASM) go vet ./...
	web/node_modules/.bin/tsc --checkJs -p web

setup:
	@$(NEED) $(TEST_PACKAGES)
	@scripts/need-chromium.sh
	cd web && npm ci --ignore-scripts --no-audit --no-fund
	@scripts/need-linter.sh "$(CURDIR)/build/linter"
