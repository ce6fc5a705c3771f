package driver

import (
	"errors"
	"fmt"
)

// Errors that package gpu exports and documents.
var (
	ErrNoAdapter       = errors.New("no WebGPU adapter")
	ErrTimeout         = errors.New("the GPU is not responding")
	ErrSurfaceOutdated = errors.New("the window's surface is out of date")
)

func noAdapterError(advice string) error { return fmt.Errorf("%w: %s", ErrNoAdapter, advice) }

// CompileError is an error in WGSL source.
type CompileError struct {
	Line, Column int // from 1; 0 if the compiler gave no position
	Message      string
}

func (e *CompileError) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Message) }
