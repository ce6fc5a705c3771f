package scarp

// Loading returns how many pages of a paged terrain the last frame was still waiting for. While there are any,
// draw again even if nothing has changed. The error says why one of them could not be read: the coarser level
// stays on screen, and later frames try again.
func (r *Renderer) Loading() (pages int, err error) { return r.passes.Loading() }
