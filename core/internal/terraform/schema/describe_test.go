package schema

import (
	"strings"
	"testing"
)

func TestSummary(t *testing.T) {
	long := strings.Repeat("word ", 70) + "end."
	for description, want := range map[string]string{
		"One of:\n  +  ``KMS`` - see [the guide](https://example.com/a).": "One of: • `KMS` - see the guide.",
		"Letters and + - =":       "Letters and + - =",
		long + " More. Yet more.": long,
	} {
		if got := (&Attribute{Description: description}).Summary(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
