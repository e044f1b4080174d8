//go:build js

package fault

// Package testing would add to the download.
func underTest() bool { return false }
