package gputest

import (
	"reflect"

	"github.com/scarp3d/scarp/gpu"
)

// HasMadeTimer reports whether a device has ever had a timer. Without one, no timestamp is written or read.
func HasMadeTimer(device *gpu.Device) bool {
	return reflect.ValueOf(device).Elem().FieldByName("madeTimer").Bool()
}
