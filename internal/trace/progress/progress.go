// Package progress reports how far a bake has got, from steps that know only their own share of the work.
package progress

import "context"

// Stage is a named part of a bake.
type Stage struct {
	Name     string
	From, To float64                          // the fractions of the whole bake that are done at its start and end
	Callback func(stage string, done float64) // or nil
}

// Part returns part i of a stage that is divided into equal parts.
func (s Stage) Part(i, parts int) Stage {
	each := (s.To - s.From) / float64(parts)
	s.From, s.To = s.From+float64(i)*each, s.From+float64(i+1)*each
	return s
}

// Report announces that a fraction of the stage is done. It returns an error if the context has ended, even during the callback.
func (s Stage) Report(ctx context.Context, done float64) error {
	if s.Callback != nil {
		s.Callback(s.Name, s.From+(s.To-s.From)*done)
	}
	return context.Cause(ctx)
}
