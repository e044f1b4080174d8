package markdown

import "testing"

func TestProseHoldsNoMarkup(t *testing.T) {
	for text, want := range map[string]string{
		"Set `a_b` to *c*.":     "Set `a_b` to \\*c\\*.",
		"`x`<img src=y>`z`":     "`x`\\<img src=y\\>`z`",
		"`a``b`":                "`a` `b`",
		"one ` [tick](u)":       "one \\` \\[tick\\](u)",
		"`a\n\n# b`":            "`a  # b`",
		"ask @team":             "ask  `@team`",
		"`x`http://example.com": "`x` `http://example.com`",
	} {
		if got := Prose(text); got != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
}
