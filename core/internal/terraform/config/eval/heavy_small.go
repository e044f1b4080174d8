//go:build nosdk

package eval

func heavyFunctions() map[string]builtin { return nil }
