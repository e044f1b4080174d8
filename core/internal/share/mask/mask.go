// Package mask makes a scenario that is safe to post and still reproduces.
//
// Nothing is copied. A new scenario is written from the one instance that runs, and every text on its
// way there passes through a place, which lets it by only if it is public. That is done in two passes.
// The first meets every free value and notes where it stands. Then each gets a stand-in, and the second
// pass writes them. A rerun must give the same outcome; if it does not, a search finds the fewest values
// that have to stay.
package mask

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Masking takes up to maxValues values. The search for those that must stay gives up after maxRuns, or
// once its runs have read maxBytes of text.
const (
	maxValues = 10_000
	maxRuns   = 150
	maxBytes  = 4 << 20
)

// masker holds what the first pass found, and the stand-ins of the last assignment.
type masker struct {
	engine   *engine.Engine
	original scenario.Scenario
	first    *engine.Result
	marks    engine.Sensitive

	// The one resource in a masked config has this type and label.
	resourceType, label string
	resource            *cfn.Resource
	words               *words
	configs             map[string]*outline

	// root is the resource. prose takes what printed text alone holds, and references the placeholders.
	root, prose, references *place
	places                  []*place

	values  map[string]*value
	inOrder []*value
	// taken holds every text that was met, so that no stand-in is one of them.
	taken map[string]bool
	known map[string][]string
	// byLine is true when a logged plan draws a string line by line, so that each needs a stand-in.
	byLine bool

	// The state of a pass: which one it is, and what the text at hand lies in.
	writing, inMarked bool
	field             string
	depth             int

	runs, bytes int
}

// Mask returns s with a stand-in for every free value but those in keep. It returns a problem, and no
// scenario, unless a rerun proves that the outcome is the same.
func Mask(e *engine.Engine, s scenario.Scenario, keep []string) (*protocol.Masked, *source.Problem) {
	m, problem := read(e, s)
	if problem != nil {
		return nil, problem
	}
	if len(m.inOrder) > maxValues {
		return nil, cannotMask(fmt.Sprintf("It has more than the limit of %d,000 values.", maxValues/1000), "Minimise it first.")
	}
	chosen := map[string]bool{}
	for _, text := range keep {
		chosen[text] = m.values[text] != nil && !m.values[text].isReference
	}
	kept := maps.Clone(chosen)
	for _, v := range m.inOrder {
		kept[v.text] = kept[v.text] || v.misspelt && !v.sensitive
	}
	if m.differs(kept) != "" {
		if kept, problem = m.fewest(kept); problem != nil {
			return nil, problem
		}
	}
	m.assign(kept)
	return m.describe(m.write(), chosen), nil
}

// Isolate returns the one instance of s that runs, with its references written out and its values as
// they are. What was sensitive is marked so. ok is false if that runs otherwise than s.
func Isolate(e *engine.Engine, s scenario.Scenario) (_ scenario.Scenario, ok bool) {
	m, problem := read(e, s)
	if problem != nil || len(m.inOrder) > maxValues {
		return s, false
	}
	all := map[string]bool{}
	if instance := m.first.Subject.Instance; instance != nil {
		m.label = instance.Name
	}
	for _, v := range m.inOrder {
		all[v.text] = !v.isReference
	}
	if m.differs(all) != "" {
		return s, false
	}
	isolated := m.write()
	isolated.Schema, isolated.ProviderSchema = s.Schema, s.ProviderSchema
	if len(m.marks.Attributes) > 0 {
		marks, _ := json.Marshal(m.marks.Attributes) // Strings always marshal.
		isolated.Sensitive = scenario.Doc(marks)
	}
	return isolated, true
}

func cannotMask(why, suggestion string) *source.Problem {
	return &source.Problem{Message: "The scenario cannot be masked. " + why, Suggestion: suggestion}
}

// read runs a scenario and makes the first pass.
func read(e *engine.Engine, s scenario.Scenario) (*masker, *source.Problem) {
	m := &masker{engine: e, label: "this", values: map[string]*value{}, taken: map[string]bool{}, resource: &cfn.Resource{}}
	if m.first = m.run(s); len(m.first.Problems) > 0 {
		first := m.first.Problems[0]
		problem := cannotMask("It must run first: "+prose.Uncapitalised(first.Message), first.Suggestion)
		problem.Range = first.Range
		return nil, problem
	}
	m.original, _ = s.Clean() // The run has accepted it.
	m.byLine = strings.Contains(s.LoggedPlan, "<<-EOT")
	sub := m.first.Subject
	m.resourceType, m.marks, m.words = sub.Type, e.Sensitive(s), newWords(e.Catalog().Types(""))
	m.root, m.prose, m.references = m.newPlace("value"), m.newPlace("text"), m.newPlace("unknown")
	m.references.ordered, m.root.object = true, sub.Schema
	m.words.addObject(sub.Schema, map[*schema.Object]bool{})
	if resource, problem := cfn.Parse(source.New("", sub.SchemaText)); problem == nil {
		m.resource, m.root.cloud = resource, []cfn.Property{resource.At(nil)}
		m.words.addDocument(resource.Document)
	}
	m.root.member("id").isIdentifier = true
	for _, path := range m.original.SensitiveAttributes() {
		m.root.at(path).markSensitive()
	}
	m.readConfigs()
	m.write()
	return m, nil
}

func (m *masker) run(s scenario.Scenario) *engine.Result {
	return m.engine.Run(s, engine.Options{NoSchema: true, NoChoices: true})
}

// fewest finds values to keep, beside those chosen, so that the outcome stays. None of them can be
// spared. It never keeps a sensitive one.
func (m *masker) fewest(chosen map[string]bool) (map[string]bool, *source.Problem) {
	var open []string
	kept, withSensitive := maps.Clone(chosen), maps.Clone(chosen)
	for _, v := range m.inOrder {
		if !v.composed && !v.isReference && !chosen[v.text] {
			if withSensitive[v.text] = true; !v.sensitive {
				open, kept[v.text] = append(open, v.text), true
			}
		}
	}
	if m.differs(kept) != "" {
		if change := m.differs(withSensitive); change != "" {
			return nil, cannotMask("Written out alone, the resource runs otherwise: "+change+".", "Fix the errors in its expressions, or put the values in their place.")
		}
		return nil, cannotMask("The outcome rests on a sensitive or write-only value.", "Put a made-up value in its place that fails in the same way.")
	}
	// spare masks as many of the texts as it can, halving on failure.
	var spare func(texts []string, knownToFail bool) bool
	spare = func(texts []string, knownToFail bool) bool {
		if !knownToFail && !m.exhausted() {
			fewer := maps.Clone(kept)
			for _, text := range texts {
				delete(fewer, text)
			}
			if m.differs(fewer) == "" {
				kept = fewer
				return true
			}
		}
		if half := len(texts) / 2; half > 0 && !m.exhausted() {
			spare(texts[half:], spare(texts[:half], false))
		}
		return false
	}
	if spare(open, true); m.exhausted() {
		return nil, cannotMask("The search for the values that the outcome needs reached its limit.", "Minimise it first.")
	}
	return kept, nil
}

func (m *masker) exhausted() bool { return m.runs >= maxRuns || m.bytes >= maxBytes }

// describe lists what became of each value in the scenario that was written last.
func (m *masker) describe(s scenario.Scenario, chosen map[string]bool) *protocol.Masked {
	masked := &protocol.Masked{Scenario: s, Values: []protocol.MaskedValue{}}
	var needed []string
	replaced := 0
	for _, v := range m.inOrder {
		if len(v.fields) == 0 || v.isReference {
			continue
		}
		row := protocol.MaskedValue{Value: v.text, StandIn: v.standIn, Fields: v.fields, Sensitive: v.sensitive, Needed: v.standIn == v.text && !chosen[v.text]}
		if masked.Values = append(masked.Values, row); row.Needed {
			needed = append(needed, prose.Code(v.text))
		} else if !chosen[v.text] {
			replaced++
		}
	}
	masked.Summary = "Replaced " + prose.Count(replaced, "value") + ", and a rerun gives the same operations and findings."
	if len(needed) > 0 {
		masked.Warnings = append(masked.Warnings, "The outcome needs "+prose.Count(len(needed), "value")+" unmasked: "+strings.Join(needed, ", ")+".")
	}
	if slices.ContainsFunc(masked.Values, func(v protocol.MaskedValue) bool { return v.Sensitive && chosen[v.Value] }) {
		masked.Warnings = append(masked.Warnings, "You kept a value that is sensitive or write-only.")
	}
	const brought = "The schema that you brought goes too, without its descriptions. "
	if s.Schema != "" {
		masked.Warnings = append(masked.Warnings, brought+"Its type, names, enums, defaults and patterns are not masked.")
	} else if s.ProviderSchema != "" {
		masked.Warnings = append(masked.Warnings, brought+"Its type and names are not masked.")
	}
	return masked
}
