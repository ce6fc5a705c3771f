package app

/*
#cgo CFLAGS: -x objective-c
#cgo LDFLAGS: -framework Cocoa -framework QuartzCore
#import <Cocoa/Cocoa.h>
#import <QuartzCore/CAMetalLayer.h>

static void *attach_metal_layer(void *handle) {
	NSWindow *window = (NSWindow *)handle;
	CAMetalLayer *layer = [CAMetalLayer layer];
	layer.contentsScale = window.backingScaleFactor;
	window.contentView.layer = layer;
	window.contentView.wantsLayer = YES;
	return layer;
}
*/
import "C"

import (
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/scarp3d/scarp/gpu"
)

func nativeHandles(window *glfw.Window) gpu.Window {
	return gpu.Window{MetalLayer: C.attach_metal_layer(window.GetCocoaWindow())}
}
