package view

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/diagnose/finding"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// crossing is one value on its way from the config to the request. Its row has its fate; texts and
// links are left to the few crossings that are drawn.
type crossing struct {
	report.TranslationRow
	// name is the dotted attribute path, which goes on through the keys of JSON that are misspelt.
	name string
	// of is the value of the plan that this is or, with inJSON, lies in. It is nil for what never
	// reaches the plan.
	of     *awscc.Translated
	inJSON bool
	// isKey is true for an entry of a map.
	isKey bool
	// sent is its part of the desired state.
	sent     any
	children []*crossing
	// written is the place in the config of what never reaches the plan.
	written *source.Range
}

// translator works out the fate of each value.
type translator struct {
	*viewer
	// next is the index of the first of Translation.Values that has not been taken.
	next int
	// faults has the findings about the request by pointer. strays and madeUp go by the config's paths.
	faults map[string]report.Finding
	strays map[string][]*config.Stray
	madeUp map[string][]string
}

// translation returns nil for a run that has no plan.
func (v *viewer) translation(findings []report.Finding) *report.Translation {
	if v.Change == nil {
		return nil
	}
	t := &translator{viewer: v, faults: map[string]report.Finding{}, strays: map[string][]*config.Stray{}, madeUp: map[string][]string{}}
	for _, f := range findings {
		if _, taken := t.faults[f.Place.Pointer]; !taken && f.Place.Stage == report.StageDesired && f.Severity != report.SeverityNote {
			t.faults[f.Place.Pointer] = f
		}
	}
	for i, stray := range v.Config.Strays {
		key := pathKey(stray.Parent)
		t.strays[key] = append(t.strays[key], &v.Config.Strays[i])
	}
	for _, p := range v.Config.Placeholders {
		t.madeUp[pathKey(p.Path)] = p.Exprs
	}
	root := &crossing{of: &awscc.Translated{Shape: &awscc.Shape{Object: v.Schema}, Configured: v.Config.Value}, sent: v.Translation.Desired}
	t.enter(root)
	return v.layOut(root)
}

// enter gives parent the values directly below it, and then what the config has there in vain.
func (t *translator) enter(parent *crossing) {
	all, above := t.Translation.Values, parent.of
	var misspelt map[string]string
	if above.Shape.Schemaless {
		misspelt = finding.Respellings(t.Trace, *above)
	}
	for t.next < len(all) && len(all[t.next].Path) > len(above.Path) {
		p := &all[t.next]
		if t.next++; len(p.Path) > len(above.Path)+1 || !p.Sent && p.Configured.IsNull() {
			continue
		}
		c := &crossing{of: p, name: parent.name}
		if !isElement(p) {
			c.Fate, c.name = report.FateRenamed, strings.TrimPrefix(parent.name+"."+p.Attribute.Name, ".")
		} else if above.Shape.Type.IsMapType() {
			c.Fate, c.isKey = report.FateAsTyped, true
			t.respell(c, misspelt, p.Pointer)
		}
		if p.Sent {
			c.sent, _ = jsonv.Get(parent.sent, p.Pointer[len(p.Pointer)-1:])
		}
		t.follow(c)
		t.blame(c, p.Pointer)
		parent.children = append(parent.children, c)
	}
	if above.Shape.JSON {
		t.enterJSON(parent, above.Pointer, misspelt)
	}
	t.addNulls(parent)
	t.addStrays(parent)
}

// follow finds out what becomes of a value, beyond its name.
func (t *translator) follow(c *crossing) {
	switch p := c.of; {
	case !p.Sent:
		c.Fate, c.Note = report.FateDropped, "The provider leaves out every empty list, map and object, and any parent that is left empty."
		if p.Shape.JSON {
			c.Note = "Its JSON is `null`, and the provider leaves out every null."
		}
		t.enter(c)
	case p.Configured.IsNull() && isDefault(p):
		c.Fate, c.Note = report.FateDefaulted, "The config leaves it out, so the schema's default is planned."
	case p.Configured.IsNull():
		c.Fate = report.FateKept
	case p.Shape.Type.IsPrimitiveType() && !values.Equal(p.Configured, p.Value):
		c.Fate, c.Note = report.FateKept, "The plan keeps the state's value, because changes to it are ignored or both values count as the same."
	case p.Shape.JSON && isContainer(c.sent):
		c.Note = "Translation stops here. The string is parsed as JSON, and the names inside it go as typed."
		t.enter(c)
	default:
		if len(t.madeUp) > 0 {
			markMadeUp(c, t.madeUp[pathKey(p.ConfigPath)])
		}
		if n, ok := c.sent.(json.Number); ok && p.Shape.Type == cty.Number && !jsonv.Equal(n, values.ToJSON(p.Value)) {
			c.Note = "The provider holds every number as a 64-bit float, which rounds this one."
		}
		if p.Shape.Type.IsMapType() && c.Note == "" {
			c.Note = "Translation stops here. To the provider this is a map, so its keys go as typed."
		}
		if !p.Shape.Type.IsPrimitiveType() {
			t.enter(c)
		}
	}
}

func isDefault(p *awscc.Translated) bool {
	for _, m := range p.Attribute.Modifiers {
		if m.Kind == schema.DefaultForUnknown && values.Equal(m.Value, p.Value) {
			return true
		}
	}
	return p.Attribute.HasDefault() && values.Equal(p.Attribute.Default, p.Value)
}

func markMadeUp(c *crossing, exprs []string) {
	if len(exprs) == 0 {
		return
	}
	quoted := make([]string, len(exprs))
	for i, expr := range exprs {
		quoted[i] = prose.Code(expr)
	}
	c.Fate, c.Note = report.FateMadeUp, fmt.Sprintf("ccplay cannot know %s, so it made this value up.", prose.List(quoted))
}

// enterJSON gives parent the members or elements of what it sends.
func (t *translator) enterJSON(parent *crossing, at jsonv.Path, misspelt map[string]string) {
	add := func(segment string, sent any, fate report.Fate) {
		c, pointer := &crossing{of: parent.of, inJSON: true, name: parent.name, sent: sent}, at.Child(segment)
		if c.Fate = fate; fate != "" {
			c.Attribute, c.Property = hclKey(segment), jsonv.Compact(segment)
			t.respell(c, misspelt, pointer)
		}
		if text, ok := sent.(string); ok {
			markMadeUp(c, t.Config.PlaceholdersIn(text))
		}
		t.blame(c, pointer)
		t.enterJSON(c, pointer, misspelt)
		parent.children = append(parent.children, c)
	}
	switch sent := parent.sent.(type) {
	case map[string]any:
		for _, key := range jsonv.Keys(sent) {
			add(key, sent[key], report.FateAsTyped)
		}
	case []any:
		for i, element := range sent {
			add(strconv.Itoa(i), element, "")
		}
	}
}

func (t *translator) respell(c *crossing, misspelt map[string]string, pointer jsonv.Path) {
	if len(misspelt) == 0 {
		return
	}
	if c.Wanted = misspelt[pointer.String()]; c.Wanted != "" {
		c.name, c.Severity = c.name+"."+pointer[len(pointer)-1], report.SeverityError
		if t.Remote.Accepted() {
			c.Severity = report.SeverityWarning
		}
	}
}

// blame notes a finding about the value. Misspelt keys speak for themselves.
func (t *translator) blame(c *crossing, pointer jsonv.Path) {
	if len(t.faults) == 0 {
		return
	}
	if f, ok := t.faults[pointer.String()]; ok && f.Code != string(finding.UntranslatedName) {
		c.Severity, c.Note = f.Severity, f.Title+"."
	}
}

// addNulls adds what the config sets to null in so many words, unless the plan has a value for it.
func (t *translator) addNulls(parent *crossing) {
	above := parent.of
	if above.Shape.Object != nil && len(parent.children) == len(above.Shape.Object.Attributes) || above.Shape.Element != nil && parent.Fate == report.FateDropped {
		return
	}
	if above.Configured.CanIterateElements() && above.Shape.Object == nil && len(parent.children) >= above.Configured.LengthInt() {
		return
	}
	planned := map[string]bool{}
	for _, c := range parent.children {
		planned[c.name] = true
	}
	values.Each(above.Configured, func(step cty.PathStep, value cty.Value) {
		if !value.IsNull() {
			return
		}
		c := &crossing{name: parent.name}
		if above.Shape.Object != nil {
			c.Attribute, c.name = values.Name(step), strings.TrimPrefix(parent.name+"."+values.Name(step), ".")
			path := values.Extend(above.ConfigPath, step)
			if planned[c.name] || !t.Config.IsWritten(path) {
				return
			}
			c.written = t.Config.Range(path)
		} else if above.Shape.Type.IsMapType() {
			c.Attribute = hclKey(values.Name(step))
		}
		c.Configured, c.Fate, c.Note = "null", report.FateDropped, "A null is never sent: it counts as not written."
		parent.children = append(parent.children, c)
	})
}

func (t *translator) addStrays(parent *crossing) {
	if len(t.strays) == 0 {
		return
	}
	for _, stray := range t.strays[pathKey(parent.of.ConfigPath)] {
		c := &crossing{name: parent.name + "." + stray.Name, written: stray.NameRange}
		c.Attribute, c.Configured, c.Fate, c.Severity = hclKey(stray.Name), "…", report.FateDropped, report.SeverityWarning
		c.Note = "The schema has no such attribute, and Terraform discards it without a word."
		if c.Wanted = finding.Intended(t.Trace, *stray); c.Wanted != "" {
			c.Severity = report.SeverityError
		}
		parent.children = append(parent.children, c)
	}
}

func isContainer(sent any) bool {
	switch sent.(type) {
	case map[string]any, []any:
		return true
	}
	return false
}

func hclKey(name string) string {
	if hclsyntax.ValidIdentifier(name) {
		return name
	}
	return strconv.Quote(name)
}
