//go:build cgo

package driver

import "github.com/cogentcore/webgpu/wgpu"

// CompileInBackground does nothing. The library has no asynchronous constructors, and it reports errors through
// one stack of scopes for each device, which threads cannot share.
func (d *Device) CompileInBackground() {}

func (d *Device) pipelineMaker() *wgpu.Device { return d.raw }

func ignoreRejection(any) {}

func awaitPipeline(*Device, any) error { return nil }
