package app

func (c *canvas) wake() {
	select {
	case c.happened <- struct{}{}:
	default:
	}
}
