//go:build !js

package fault

import "testing"

func underTest() bool { return testing.Testing() }
