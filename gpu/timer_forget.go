package gpu

// Forget drops the marks since the last read, so that a timer can run in every frame and be read after a few.
func (t *Timer) Forget() { t.names = nil }
