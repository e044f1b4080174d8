package mask

import (
	"encoding/json"
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

// treatment gives a field's masked text from its original one.
type treatment struct {
	field string
	mask  func(m *masker, text string) string
	// isPrinted marks free text, which is masked by the values that the other fields have.
	isPrinted bool
}

// treatments says what becomes of each field of a scenario. A field that is not here is left out, and a
// test fails until it is. Stand-ins are named after the place where their value is met first.
func treatments() []treatment {
	leftOut := func(*masker, string) string { return "" }
	resource := func(m *masker, text string) string { return m.root.jsonField(text) }
	patch := func(m *masker, text string) string { return m.root.patch(text) }
	hcl := func(m *masker, _ string) string { return m.configs[m.field].write(m) }
	printed := func(m *masker, text string) string { return m.printed(m.ownAddress(text)) }
	oneOf := func(words ...string) func(*masker, string) string {
		return func(_ *masker, text string) string {
			if slices.Contains(words, text) {
				return text
			}
			return ""
		}
	}
	return []treatment{
		{field: "config", mask: hcl},
		{field: "before", mask: hcl},
		// These are written out into the two above.
		{field: "files", mask: leftOut},
		{field: "beforeFiles", mask: leftOut},
		{field: "root", mask: leftOut},
		{field: "values", mask: leftOut},
		{field: "resource", mask: leftOut},
		// A stand-in is not sensitive.
		{field: "sensitive", mask: leftOut},

		{field: "state", mask: resource},
		{field: "live", mask: resource},
		{field: "result", mask: resource},
		{field: "loggedDesiredState", mask: resource},
		{field: "planned", mask: (*masker).planned},
		{field: "patch", mask: patch},
		{field: "loggedPatch", mask: patch},
		{field: "identifier", mask: func(m *masker, text string) string { return m.root.member("id").Text(text) }},
		{field: "behaviors", mask: (*masker).behaviors},
		{field: "assumed", mask: (*masker).assumed},

		{field: "sdk", mask: oneOf(scenario.Framework, scenario.SDKv2, scenario.SDKv1)},
		{field: "client", mask: oneOf("aws-cli", "pulumi")},
		{field: "release", mask: (*masker).release},
		{field: "catalog", mask: (*masker).catalog},
		{field: "type", mask: (*masker).typeName},
		{field: "schema", mask: (*masker).ownSchema},
		{field: "providerSchema", mask: (*masker).providerSchema},

		{field: "loggedError", mask: printed, isPrinted: true},
		{field: "loggedPlan", mask: printed, isPrinted: true},
	}
}

// write makes one pass over the scenario.
func (m *masker) write() scenario.Scenario {
	original, set := scenario.Scenario{}.Changes(m.original), map[string]string{}
	for _, t := range treatments() {
		if m.field = t.field; t.isPrinted && m.known == nil {
			m.indexKnown()
		}
		if text := t.mask(m, original[t.field]); text != "" {
			set[t.field] = text
		}
	}
	m.field = ""
	return scenario.Scenario{}.With(set)
}

// outline is the instance in one of the two configurations.
type outline struct {
	*config.Outline
	// isGuessed is true when a value that is not known decided a count or a condition.
	isGuessed bool
}

func (m *masker) readConfigs() {
	m.configs = map[string]*outline{}
	sub := m.first.Subject
	if sub.Instance == nil {
		return
	}
	earlier, _ := m.engine.Earlier(m.original, sub) // The run has accepted it.
	for field, instance := range map[string]*config.Resource{"config": sub.Instance, "before": earlier} {
		if instance == nil {
			continue
		}
		o := &outline{Outline: instance.Outline()}
		if m.configs[field] = o; sub.Schema == nil {
			continue
		}
		decoded, shown := instance.Decode(sub.Schema), 0
		for _, p := range decoded.Placeholders {
			shown += len(p.Exprs)
		}
		o.Ignore, o.isGuessed = decoded.Ignore, len(decoded.MadeUp()) > shown
	}
	m.resourceType = sub.Instance.Type
}

func (o *outline) write(m *masker) string {
	if o == nil {
		return ""
	}
	return o.Write(m.resourceType, m.label, m.root)
}

// planned keeps the members of a plan's change that a run reads.
func (m *masker) planned(text string) string {
	v, _ := jsonv.Decode(text)
	change, ok := v.(map[string]any)
	if !ok {
		return ""
	}
	masked := map[string]any{}
	for _, name := range []string{"before", "after", "after_unknown"} {
		if document, given := change[name]; given {
			masked[name], _ = jsonv.Decode(m.root.document(jsonv.Compact(document)))
		}
	}
	if actions, ok := change["actions"].([]any); ok {
		masked["actions"] = slices.DeleteFunc(slices.Clone(actions), func(action any) bool {
			word, _ := action.(string)
			return !slices.Contains([]string{"no-op", "create", "read", "update", "delete", "forget"}, word)
		})
	}
	if paths, ok := change["replace_paths"].([]any); ok {
		all := make([]any, len(paths))
		for i, path := range paths {
			steps, _ := path.([]any)
			all[i] = m.root.steps(steps)
		}
		masked["replace_paths"] = all
	}
	return jsonv.Pretty(masked) + "\n"
}

// steps masks a path as a plan's JSON has it, up to any step that is no name or index.
func (p *place) steps(path []any) []any {
	masked := []any{}
	for _, step := range path {
		if name, ok := step.(string); ok {
			masked, p = append(masked, p.name(name)), p.member(name)
		} else if index, ok := step.(json.Number); ok && arrayIndex.MatchString(index.String()) {
			masked = append(masked, index)
		} else {
			break
		}
	}
	return masked
}

// behaviors masks the values among a provider's behaviours. The run has checked each name and flag.
func (m *masker) behaviors(text string) string {
	v, _ := jsonv.Decode(text)
	all, _ := v.(map[string]any)
	if m.original.SDK == "" || all == nil {
		return ""
	}
	for _, path := range jsonv.Keys(all) {
		given, _ := all[path].(map[string]any)
		for _, name := range jsonv.Keys(given) {
			if name != "hashKeys" {
				given[name], _ = jsonv.Decode(m.root.at(path).document(jsonv.Compact(given[name])))
			} else if keys, _ := given[name].([]any); !slices.ContainsFunc(keys, func(key any) bool { name, _ := key.(string); return !m.words.isName(name) }) {
				given[name] = keys
			} else {
				delete(given, name)
			}
		}
	}
	return jsonv.Pretty(all) + "\n"
}

// assumed says which fields are guesses, in words of its own, since a guess's text may quote values.
func (m *masker) assumed(string) string {
	var guesses []scenario.Guess
	for _, f := range m.original.Fields() {
		if slices.ContainsFunc(m.original.Assumptions(), func(g scenario.Guess) bool { return g.Input == f.Name }) {
			guesses = append(guesses, scenario.Guess{Input: f.Name, Text: "`" + f.Name + "` is a guess, made to reproduce a real run."})
		} else if o := m.configs[f.Name]; o != nil && o.isGuessed {
			guesses = append(guesses, scenario.Guess{Input: f.Name, Text: "`" + f.Name + "` was written out with a guess for a value that was not known."})
		}
	}
	return string(scenario.Assumed(guesses))
}

// release writes the version that ran, and not the text that named it.
func (m *masker) release(text string) string {
	if release := m.first.Subject.Release; text != "" && release != nil {
		return release.Version
	}
	return ""
}

func (m *masker) catalog(text string) string {
	if from := m.first.Subject.Source; text != "" && from != nil {
		return from.Catalog
	}
	return ""
}

// typeName is needed only where no config names the type.
func (m *masker) typeName(text string) string {
	if text == "" || m.configs["config"] != nil {
		return ""
	}
	return m.resourceType
}

// Position leaves out a stage that the page does not have, since a link may name anything as one.
func Position(p scenario.Position) scenario.Position {
	if !slices.Contains([]string{
		report.StageNames, report.StageConfig, report.StageRefresh, report.StagePlan, report.StageDesired, report.StagePatch,
		report.StageApply, report.StageHashes, report.StageResult, report.StageNext, report.StageReleases,
	}, p.Stage) {
		p.Stage = ""
	}
	return p
}
