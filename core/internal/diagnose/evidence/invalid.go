package evidence

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/aws/sample"
	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/diagnose/symptom"
)

// invalid makes the live model break each rule of the schema that the error names and the run does not.
func (r *reader) invalid() {
	model, clauses := r.model, []string(nil)
	for _, c := range claims(r.run, symptom.Invalid) {
		if breaks(r.run.Remote.Violations, c) || breaks(r.Validate(model), c) {
			continue
		}
		if broken, words := Break(r.Service, model, c); broken != nil {
			model, clauses = broken, append(clauses, words)
		}
	}
	r.add(model, known, "AWS returns "+listed(clauses), "an empty or invalid value in what AWS returns")
}

// Break returns a model that breaks the schema as a claim says, and words that can follow "AWS returns".
// It returns nil if no value that it tries does.
func Break(s *service.Service, model map[string]any, c symptom.Claim) (broken map[string]any, words string) {
	m := maker{s, sample.New(s)}
	held, _ := jsonv.Get(model, c.Path)
	for _, b := range m.breakers(held, c) {
		if other := m.with(model, c.Path, b.value); other != nil && breaks(s.Validate(other), c) {
			return other, b.words(c.Path)
		}
	}
	return nil, ""
}

func breaks(violations []service.Violation, c symptom.Claim) bool {
	return symptom.Error{Claims: []symptom.Claim{c}}.IsGivenBy(nil, service.Refuse(violations))
}

// breaker is a value that may break a rule. how, if set, says in what way, for one that is mostly made up.
type breaker struct {
	value any
	how   string
}

func (b breaker) words(path jsonv.Path) string {
	switch {
	case b.how == "":
		return returnedAs(path, b.value)
	case len(path) == 0:
		return "the resource " + b.how
	}
	return label(path) + " " + b.how
}

// breakers lists values that may break a rule as the claim says, the likeliest first. held is the value
// that is there now, or nil.
func (m maker) breakers(held any, c symptom.Claim) []breaker {
	const longest = 100_000
	p, list, size := m.Schema.At(c.Path), elements(held), min(c.Count, longest)
	switch c.Keyword {
	case "minItems", "maxItems":
		if size == 0 {
			return []breaker{{value: []any{}}}
		}
		return []breaker{{m.grown(c.Path, list, size)[:min(size, len(list)+mostGrowth)], "with " + prose.Count(size, "element")}}
	case "minLength", "maxLength":
		if size == 0 {
			return []breaker{{value: ""}}
		}
		return []breaker{{strings.Repeat("x", size), "with " + prose.Count(size, "character")}}
	case "uniqueItems":
		list = m.grown(c.Path, list, 1)
		return []breaker{{append(slices.Clip(list), list[0]), "with an element twice"}}
	case "required", "dependencies":
		without := m.object(c.Path, held)
		delete(without, c.Name)
		return []breaker{{without, "without " + prose.Code(c.Name)}}
	case "additionalProperties":
		with := m.object(c.Path, held)
		with[c.Name] = "example"
		return []breaker{{with, "with a member " + prose.Code(c.Name) + " that the schema lacks"}}
	case "oneOf", "anyOf", "not":
		return append(m.branchBreakers(c.Path, held), breaker{value: map[string]any{}}, breaker{value: ""}, breaker{value: []any{}})
	case "type":
		return m.typeBreakers(c.Path, held)
	case "minimum", "exclusiveMinimum":
		return []breaker{{value: json.Number("0")}, {value: json.Number(strconv.Itoa(count(p, c.Keyword) - 1))}}
	case "maximum", "exclusiveMaximum":
		return []breaker{{json.Number(strconv.Itoa(count(p, c.Keyword) + 1)), "as a number above the maximum"}}
	}
	other := "as a value that the schema's " + prose.Code(c.Keyword) + " does not allow"
	return []breaker{{value: ""}, {value: map[string]any{}}, {value: []any{}}, {value: json.Number("0")}, {"not allowed", other}, {"\n<\x00>", other}}
}

// count reads a bound, or gives 0.
func count(p cfn.Property, keyword string) int {
	number, _ := p.Keyword(keyword).(json.Number)
	n, _ := number.Int64() // A bound that is no integer leads to no value that fits.
	return int(n)
}

// object returns a copy of held, or a made-up object where there is none.
func (m maker) object(path jsonv.Path, held any) map[string]any {
	for _, v := range []any{held, m.sample(path)} {
		if members, ok := v.(map[string]any); ok {
			return maps.Clone(members)
		}
	}
	return map[string]any{}
}

// branchBreakers adds what a further branch requires, as when a read returns both of an exclusive pair.
func (m maker) branchBreakers(path jsonv.Path, held any) (found []breaker) {
	all, added := m.object(path, held), []string(nil)
	for _, branch := range m.Schema.At(path).Nodes {
		one, own := m.object(path, held), []string(nil)
		for _, name := range cfn.Strings(branch.Keys["required"]) {
			if one[name] == nil {
				one[name], own = m.sample(path.Child(name)), append(own, name)
				all[name] = one[name]
			}
		}
		if added = append(added, own...); own != nil && len(found) < mostOfAKind {
			found = append(found, breaker{one, "with " + names(own) + " as well"}, breaker{maps.Clone(all), "with " + names(added) + " as well"})
		}
	}
	return found
}

func (m maker) typeBreakers(path jsonv.Path, held any) []breaker {
	if held == nil {
		held = m.sample(path)
	}
	var found []breaker
	for _, v := range []any{jsonv.Compact(held), json.Number("1"), json.Number("1.5"), true, map[string]any{}, []any{}} {
		found = append(found, breaker{value: v})
	}
	return found
}

// invalidPlaceholders gives a placeholder a value that breaks the rule which the error names at its place.
func invalidPlaceholders(n node, run Run) []move {
	written, _ := run.Remote.Written().(map[string]any)
	if n.took(stepValues) || n.took(stepLive) || written == nil {
		return nil
	}
	m, found, clauses := newMaker(run), map[string]any{}, []string(nil)
	for _, c := range claims(run, symptom.Invalid) {
		for _, p := range run.Config.Placeholders {
			if len(p.Exprs) != 1 || !slices.Equal(run.AWSCC.Pointer(p.Path).Indexes("*"), c.Path.Indexes("*")) || !p.Value.Type().IsPrimitiveType() {
				continue
			}
			for _, b := range m.breakers(values.ToJSON(p.Value), c) {
				if found[p.Exprs[0]] == nil && breaks(m.Validate(m.with(written, c.Path, b.value)), c) {
					found[p.Exprs[0]], clauses = b.value, append(clauses, prose.Code(p.Exprs[0])+" is a value such as "+prose.Code(jsonv.Brief(b.value)))
				}
			}
		}
	}
	if clauses == nil {
		return nil
	}
	gist := listed(clauses)
	return []move{giveValues(n, found, move{cost: known, gist: gist, tried: "an invalid value behind a placeholder"}, gist+".")}
}
