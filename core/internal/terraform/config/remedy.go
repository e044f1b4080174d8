package config

import "github.com/ccplay/ccplay/core/internal/report"

// Remedy takes the result of an edit, such as Set, and gives the remedy that makes it, or none when
// the edit cannot be made.
func Remedy(label string) func(text string, ok bool) []report.Remedy {
	return func(text string, ok bool) []report.Remedy {
		if !ok {
			return nil
		}
		return []report.Remedy{{Label: label, Set: map[string]string{"config": text}}}
	}
}
