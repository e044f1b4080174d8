package engine

// RunEveryRelease makes e run each release of a comparison, even one that cannot differ from another.
func (e *Engine) RunEveryRelease() *Engine {
	e.runsEveryRelease = true
	return e
}
