package driver

// This file reaches into the binding's wrapper structs, so that the driver can call the JavaScript objects itself.
// wrapper_js_test.go checks the layout that it assumes.

import (
	"syscall/js"
	"unsafe"
)

// object returns the JavaScript object in one of the binding's wrappers, which have no other field.
func object[T any](wrapper *T) js.Value { return *(*js.Value)(unsafe.Pointer(wrapper)) }

// wrap is the inverse of [object].
func wrap[T any](value js.Value) *T { return (*T)(unsafe.Pointer(&value)) }
