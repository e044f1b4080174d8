package evidence

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/model"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/diagnose/symptom"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/plantext"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// configFromPlan writes the HCL that a plan's new values stand for. What it hides and the resource
// needs becomes a variable, and so a placeholder.
func configFromPlan(n node, run Run) []move {
	drawn := run.Evidence.Drawn
	if run.Schema == nil || drawn.Address.Type == "" || n.took(stepConfig) {
		return nil
	}
	return writeConfig(drawn.Address, run.Schema, drawn.Planned(run.Schema), "plan")
}

// configFromError writes the least HCL for an error of the refresh, with the identifier that it shows.
func configFromError(n node, run Run) []move {
	if run.Schema == nil || run.AWSCC == nil || !run.Evidence.Error.IsOfRefresh() || n.took(stepConfig) {
		return nil
	}
	members := map[string]any{}
	for _, c := range claims(run, symptom.Identity) {
		members[c.Name] = c.Was
	}
	return writeConfig(terraform.Address{Type: run.AWSCC.TypeName, Name: "this"}, run.Schema, members, "error")
}

func writeConfig(address terraform.Address, s *schema.Object, members map[string]any, from string) []move {
	h := &hider{}
	text := config.Write(address.Type, address.Name, s, values.Infer(h.object("hidden", s, members)))
	return []move{{
		step: stepConfig, set: map[string]string{"config": strings.NewReplacer(h.variables...).Replace(text), "resource": ""},
		tried:   "a config written from the " + from,
		guesses: []scenario.Guess{{Input: "config", Text: "No HCL is given, so this is written from the logged " + from + ", and lacks what that hides."}},
	}}
}

// hider stands variables in for hidden values.
type hider struct {
	// variables holds pairs: a string as it is written, and the reference that is to take its place.
	variables []string
}

func (h *hider) variable(name string) string {
	h.variables = append(h.variables, strconv.Quote("var."+name), "var."+name)
	return "var." + name
}

func (h *hider) object(name string, s *schema.Object, members map[string]any) map[string]any {
	out := map[string]any{}
	for _, a := range s.Attributes {
		switch v, inner := members[a.Name], name+"_"+a.Name; {
		case a.ReadOnly() || a.Name == "id" && a.Computed:
		case v != nil:
			// An object that is drawn only for its unknown members hides those that are set.
			if out[a.Name] = h.value(inner, a.Nested, a.Nesting, v); a.Nesting == schema.Single && jsonv.Compact(out[a.Name]) == "{}" {
				out[a.Name] = h.variable(inner)
			}
		case a.Required || a.NotNull:
			out[a.Name] = h.variable(inner)
		}
	}
	return out
}

func (h *hider) value(name string, s *schema.Object, nesting schema.Nesting, v any) any {
	switch v := v.(type) {
	case []any:
		for i, element := range v {
			if inner := fmt.Sprintf("%s_%d", name, i); element == nil {
				v[i] = h.variable(inner)
			} else {
				v[i] = h.value(inner, s, schema.Single, element)
			}
		}
	case map[string]any:
		if s != nil && nesting == schema.Single {
			return h.object(name, s, v)
		}
	}
	return v
}

// valuesFromPlan gives placeholders the values that the plan shows in their place.
func valuesFromPlan(n node, run Run) []move {
	if n.took(stepValues) || len(run.Config.Placeholders) == 0 {
		return nil
	}
	found := map[string]any{}
	planned := run.Evidence.Drawn.Planned(run.Schema)
	for _, p := range slices.Concat(run.Config.Placeholders, placeholders(run.Before)) {
		for expr, v := range drawnFor(run, narrowed(p), planned) {
			if found[expr] == nil && v != nil {
				found[expr] = v
			}
		}
	}
	if len(found) == 0 {
		return nil
	}
	return []move{giveValues(n, found, move{tried: "the plan's values for the placeholders"}, "The values of "+names(jsonv.Keys(found))+" are read from the logged plan.")}
}

func placeholders(d *config.Decoded) []config.Placeholder {
	if d == nil {
		return nil
	}
	return d.Placeholders
}

// giveValues adds to a scenario's values. They are marked only if the user gave none, since whatever
// is marked may be dropped.
func giveValues(n node, found map[string]any, m move, text string) move {
	given, _ := jsonv.Decode(string(n.Values))
	if members, ok := given.(map[string]any); ok {
		maps.Copy(found, members)
	} else {
		m.guesses = []scenario.Guess{{Input: "values", Text: text, Confirm: "terraform console"}}
	}
	m.step, m.set = stepValues, map[string]string{"values": jsonv.Pretty(found)}
	return m
}

// narrowed names the part of each expression that a placeholder stands for, where that is a member of an
// element, as with each.value.name.
func narrowed(p config.Placeholder) config.Placeholder {
	text := jsonv.Compact(values.ToJSON(p.Value))
	p.Exprs = slices.Clone(p.Exprs)
	for i, expr := range p.Exprs {
		if _, rest, found := strings.Cut(text, "⟨"+expr+"[*]."); found && !strings.HasPrefix(text, "[{") {
			p.Exprs[i] += "[*]." + rest[:max(0, strings.IndexAny(rest, "[⟩"))]
		}
	}
	return p
}

// drawnFor returns the values that a plan shows for a placeholder's expressions, or nil.
func drawnFor(run Run, p config.Placeholder, planned map[string]any) map[string]any {
	if len(p.Exprs) == 0 {
		return nil
	}
	here, path := values.ToJSON(p.Value), schema.PathText(p.Path)
	for _, m := range run.Evidence.Plan.Mismatches {
		text, isText := here.(string)
		if isText && strings.Contains(text, "⟨"+p.Exprs[0]+"⟩") && m.Here == here && !strings.HasPrefix(text, `{"Placeholder"`) {
			drawn, _ := m.Drawn.(string)
			if parts := partsOf(text, p.Exprs, drawn); parts != nil {
				return parts
			}
		} else if isWithin(m, path) && len(p.Exprs) == 1 {
			return map[string]any{p.Exprs[0]: withoutHidden(run, p.Path, planned)}
		}
	}
	return nil
}

// partsOf returns the part of a real text that each expression's placeholder stands for, or nil. Where
// they could share it in several ways, the first takes the most.
func partsOf(text string, exprs []string, actual string) map[string]any {
	pattern := regexp.QuoteMeta(text)
	for i, expr := range exprs {
		pattern = strings.ReplaceAll(pattern, regexp.QuoteMeta("⟨"+expr+"⟩"), fmt.Sprintf("(?P<e%d>.*)", i))
	}
	form, err := regexp.Compile("(?s)^" + pattern + "$")
	if err != nil || actual == "" {
		return nil
	}
	parts, match := map[string]any{}, form.FindStringSubmatch(actual)
	for i, expr := range exprs {
		at := form.SubexpIndex(fmt.Sprintf("e%d", i))
		if match == nil || at < 0 {
			return nil
		}
		parts[expr] = match[at]
	}
	return parts
}

// valuesFromIdentity gives the placeholders in an identifier the values that the error shows for it.
func valuesFromIdentity(n node, run Run) []move {
	found := map[string]any{}
	for _, c := range claims(run, symptom.Identity) {
		for _, p := range run.Config.Placeholders {
			if text, isText := values.ToJSON(p.Value).(string); isText && p.Path.Equals(cty.GetAttrPath(c.Name)) {
				maps.Copy(found, partsOf(text, narrowed(p).Exprs, c.Was))
			}
		}
	}
	if len(found) == 0 || n.took(stepValues) {
		return nil
	}
	return []move{giveValues(n, found, move{tried: "the error's values for the placeholders"}, "The values of "+names(jsonv.Keys(found))+" are read from the logged error.")}
}

func isWithin(m plantext.Mismatch, path string) bool {
	rest, found := strings.CutPrefix(m.Path, path)
	return found && !m.Old && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// withoutHidden returns the drawn value at a path, with a made-up string for each hidden element.
func withoutHidden(run Run, path cty.Path, planned map[string]any) any {
	var at jsonv.Path
	for _, step := range path {
		if index, ok := step.(cty.IndexStep); ok && index.Key.Type() == cty.Number {
			at = append(at, values.Text(index.Key))
		} else if !ok || index.Key.Type() == cty.String {
			at = append(at, values.Name(step))
		} else {
			return nil
		}
	}
	v, _ := jsonv.Get(planned, at)
	list, _ := v.([]any)
	shown := slices.IndexFunc(list, func(element any) bool { return element != nil })
	for i, element := range list {
		if element == nil && shown >= 0 && run.AWSCC != nil {
			list[i] = newMaker(run).another(run.AWSCC.Pointer(path).Child(model.AnyIndex), list[max(shown, i-1)], list)
		}
	}
	return v
}
