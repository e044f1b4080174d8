package scenario

import (
	"encoding/json"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
)

// Guess marks a field as ccplay's guess, made to reproduce what a real run printed.
type Guess struct {
	Input string `json:"input"`
	Text  string `json:"text"`
	// Confirm is a command that shows whether it holds.
	Confirm string `json:"confirm,omitempty"`
}

// Assumptions reads the field Assumed. Clean refuses one that cannot be read.
func (s Scenario) Assumptions() []Guess {
	var all []Guess
	if s.Assumed != "" {
		_ = json.Unmarshal([]byte(s.Assumed), &all)
	}
	return all
}

// Assumed writes the field Assumed.
func Assumed(all []Guess) Doc {
	if len(all) == 0 {
		return ""
	}
	list := make([]any, len(all))
	for i, a := range all {
		members := map[string]any{"input": a.Input, "text": a.Text}
		if list[i] = members; a.Confirm != "" {
			members["confirm"] = a.Confirm
		}
	}
	return Doc(jsonv.Pretty(list))
}

// SensitiveAttributes reads the field Sensitive.
func (s Scenario) SensitiveAttributes() []string {
	var paths []string
	_ = json.Unmarshal([]byte(s.Sensitive), &paths) // Clean refuses one that cannot be read.
	return paths
}

func (s Scenario) checkMarks() *source.Problem {
	for _, mark := range []struct {
		name, example string
		text          Doc
		into          any
	}{
		{"assumed", `[{"input": "live", "text": "AWS returns the tags sorted."}]`, s.Assumed, new([]Guess)},
		{"sensitive", `["password"]`, s.Sensitive, new([]string)},
	} {
		if mark.text != "" && (jsonv.Check(source.New("", string(mark.text))) != nil || json.Unmarshal([]byte(mark.text), mark.into) != nil) {
			return atStart(mark.name, &source.Problem{Message: "`" + mark.name + "` cannot be read.", Suggestion: "Write it like `" + mark.example + "`."})
		}
	}
	return nil
}
