package gputest

import (
	"reflect"

	"github.com/scarp3d/scarp/gpu"
)

// HasMadeTimer reports whether a device has ever had a timer, without which no timestamp is written or read.
// The first one leaves the length of a tick behind.
func HasMadeTimer(device *gpu.Device) bool {
	return reflect.ValueOf(device).Elem().FieldByName("tick").Float() != 0
}
