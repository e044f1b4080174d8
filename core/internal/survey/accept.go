package survey

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/diagnose/finding"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

// NotChecked is the code under which an instance that cannot be run is reported and accepted.
const NotChecked = "not-checked"

// everyCode accepts whatever an ignore comment is about.
const everyCode = "all"

// Entry names a finding in a way that survives edits elsewhere.
type Entry struct {
	Address string `json:"address"`
	Code    string `json:"code"`
	// Attribute is the resource's own that the finding lies in.
	Attribute string `json:"attribute,omitempty"`
}

// EntryOf names a finding of an instance.
func EntryOf(address string, f report.Finding) Entry { return Entry{address, f.Code, TopAttribute(f)} }

// Baseline is the findings that have been accepted. A nil one has none.
type Baseline map[Entry]bool

type baselineFile struct {
	Accepted []Entry `json:"accepted"`
}

// ReadBaseline reads what Text writes.
func ReadBaseline(text *source.Text) (Baseline, *source.Problem) {
	var file baselineFile
	if _, problem := jsonv.Parse(text); problem != nil {
		return nil, problem
	}
	if err := json.Unmarshal([]byte(text.Body), &file); err != nil || file.Accepted == nil {
		return nil, &source.Problem{Message: text.Name() + " is no baseline.", Suggestion: "Write one with `ccplay check --write-baseline FILE`."}
	}
	b := Baseline{}
	for _, entry := range file.Accepted {
		b[entry] = true
	}
	return b, nil
}

// Text writes the baseline in an order that keeps its diffs small.
func (b Baseline) Text() string {
	file := baselineFile{Accepted: []Entry{}}
	for entry := range b {
		file.Accepted = append(file.Accepted, entry)
	}
	slices.SortFunc(file.Accepted, func(x, y Entry) int {
		return cmp.Or(cmp.Compare(x.Address, y.Address), cmp.Compare(x.Code, y.Code), cmp.Compare(x.Attribute, y.Attribute))
	})
	text, _ := json.MarshalIndent(file, "", "  ") // It holds only strings.
	return string(text) + "\n"
}

// Waives reports whether an ignore comment at a site, which may be nil, covers a finding.
func Waives(site *config.Site, f report.Finding) bool {
	return site != nil && slices.ContainsFunc(site.Waivers, func(w config.Waiver) bool {
		return (w.Code == f.Code || w.Code == everyCode) && (w.Argument == "" || w.Argument == TopAttribute(f))
	})
}

// CheckWaivers refuses an ignore comment that names no code, which would otherwise do nothing.
func CheckWaivers(site *config.Site) *source.Problem {
	if site == nil || site.Waivers == nil {
		return nil
	}
	codes := []string{NotChecked, everyCode}
	for _, rule := range finding.Rules() {
		codes = append(codes, string(rule.Code))
	}
	for _, w := range site.Waivers {
		if slices.Contains(codes, w.Code) {
			continue
		}
		problem := &source.Problem{Message: "This ignore comment names no finding.", Suggestion: "Write it like `# ccplay-ignore: wrong-element`.", Range: w.Range}
		if near := source.Nearest(w.Code, codes); near != "" {
			problem.Suggestion = fmt.Sprintf("Did you mean %s?", prose.Code(near))
		}
		return problem
	}
	return nil
}
