package gpu

// Lost returns a channel that is closed when a browser takes the device away, as after a driver's reset, or when
// a wait there ends in [ErrTimeout]. Close such a device and open another. On the desktop the channel is nil,
// and a loss shows only as errors.
func (d *Device) Lost() <-chan struct{} { return d.lost }
