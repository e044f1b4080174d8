// Package schemaform shows a provider schema and its behaviours as a form, and edits their text. It
// takes a schema that a run would refuse, since the form is how that gets mended, and it keeps
// whatever it does not know.
package schemaform

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/provider/declared"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/providerschema"
)

// Entries that lie deeper than openDepth are listed on request, since real schemas nest thousands.
const openDepth = 2

// documents are the two texts, parsed.
type documents struct {
	// body is the resource's block, which stands between the texts before and after.
	body          *object
	before, after string
	behaviors     *object
	legacy        bool
}

// Show returns the form of a resource type, after the edit if there is one. opened lists the dotted
// paths of deep entries whose own entries are wanted.
func Show(s scenario.Scenario, resourceType string, edit *protocol.FormEdit, opened []string) (*protocol.Form, *source.Problem) {
	d, problem := read(s, resourceType)
	if problem != nil {
		return nil, problem
	}
	form := &protocol.Form{Types: types(), Modes: modes}
	if edit != nil {
		if form.Message, problem = d.apply(*edit); problem != nil {
			return nil, problem
		}
		form.Set = d.texts()
	}
	form.Entries = d.list(d.root(), opened)
	return form, nil
}

func read(s scenario.Scenario, resourceType string) (*documents, *source.Problem) {
	tidy := func(text scenario.Doc) string {
		return cmp.Or(strings.TrimSpace(source.Clean(string(text))), "{}") + "\n"
	}
	text, d := tidy(s.ProviderSchema), &documents{legacy: declared.SDK(s.SDK).IsLegacy()}
	file, problem := providerschema.Parse(text)
	if problem != nil {
		return nil, problem
	}
	path, problem := file.Locate(resourceType)
	if problem != nil {
		return nil, problem
	}
	nameFrom, nameTo, from, to := jsonv.NewOutline(source.New("", text)).Bytes(path)
	if len(path) > 0 && text[nameFrom:nameTo] != `"block"` {
		return nil, &source.Problem{Message: "The resource's schema has no `block`."}
	}
	d.before, d.after = text[:from], text[to:]
	if d.body, problem = readObject(source.New("providerSchema", text[from:to])); problem != nil {
		return nil, problem
	}
	d.behaviors, problem = readObject(source.New("behaviors", tidy(s.Behaviors)))
	return d, problem
}

func readObject(text *source.Text) (*object, *source.Problem) {
	v, problem := jsonv.Parse(text)
	if problem != nil {
		return nil, problem
	}
	o, ok := ordered(v, jsonv.NewOutline(text), nil).(*object)
	if !ok {
		return nil, &source.Problem{Message: text.Name() + " holds " + jsonv.Brief(v) + " where an object belongs."}
	}
	return o, nil
}

func (d *documents) texts() map[string]string {
	var body, behaviors strings.Builder
	line := d.before[strings.LastIndex(d.before, "\n")+1:]
	write(&body, d.body, line[:len(line)-len(strings.TrimLeft(line, " \t"))])
	if len(d.behaviors.members) > 0 {
		write(&behaviors, d.behaviors, "")
		behaviors.WriteByte('\n')
	}
	return map[string]string{"providerSchema": d.before + body.String() + d.after, "behaviors": behaviors.String()}
}

// entry is an attribute or a block, or the resource itself.
type entry struct {
	name, path string
	isBlock    bool
	definition *object
	// parent is the body that declares it.
	parent *object
}

func (d *documents) root() entry {
	return entry{isBlock: true, definition: new(object).set("block", d.body)}
}

func group(isBlock bool) string {
	if isBlock {
		return "block_types"
	}
	return "attributes"
}

// body holds the entry's own entries. It is nil for a plain attribute.
func (e entry) body() *object {
	return cmp.Or(e.definition.child("block"), e.definition.child("nested_type"))
}

func (e entry) below(name string) string { return strings.TrimPrefix(e.path+"."+name, ".") }

func (e entry) entries() (all []entry) {
	for _, isBlock := range []bool{false, true} {
		for _, m := range e.body().child(group(isBlock)).all() {
			if definition, ok := m.value.(*object); ok {
				all = append(all, entry{m.name, e.below(m.name), isBlock, definition, e.body()})
			}
		}
	}
	return all
}

var (
	flags = []string{"required", "optional", "computed"}
	modes = []string{"required", "optional", "optional, computed", "computed"}
)

func (d *documents) list(parent entry, opened []string) (listed []protocol.FormEntry) {
	for _, e := range parent.entries() {
		shown := protocol.FormEntry{Name: e.name, Type: e.typeName(), Block: e.isBlock, Nested: e.body() != nil, Options: d.options(e)}
		if !slices.ContainsFunc(types(), func(t protocol.FormType) bool { return t.Value == shown.Type }) {
			shown.Type, shown.Written = protocol.FormOtherType, shown.Type
		}
		set := slices.DeleteFunc(slices.Clone(flags), func(flag string) bool { return e.definition.get(flag) != true })
		shown.Mode = strings.Join(set, ", ")
		if shown.Closed = shown.Nested && strings.Count(e.path, ".") >= openDepth && !slices.Contains(opened, e.path); !shown.Closed {
			shown.Entries = d.list(e, opened)
		}
		listed = append(listed, shown)
	}
	return listed
}

// fields are the options that the schema itself holds.
func fields(isBlock bool) []protocol.FormOption {
	if isBlock {
		return []protocol.FormOption{{Name: "min_items", Label: "Min items", Sample: "0"}, {Name: "max_items", Label: "Max items", Sample: "1"}}
	}
	return []protocol.FormOption{{Name: "sensitive", Label: "Sensitive"}}
}

// options lists what fits the entry, and whatever else it has, so that it can be taken off.
func (d *documents) options(e entry) []protocol.FormOption {
	text := func(v any) string {
		if v == nil {
			return ""
		}
		return jsonv.Compact(plain(v))
	}
	options, set, a := fields(e.isBlock), d.behaviors.child(e.path), e.attribute()
	for i := range options {
		options[i].Value = text(e.definition.get(options[i].Name))
	}
	offer := func(b providerschema.Behavior) {
		if slices.ContainsFunc(options, func(o protocol.FormOption) bool { return o.Name == b.Name }) {
			return
		}
		option := protocol.FormOption{Name: b.Name, Label: b.Label, Sample: b.Sample, Value: text(set.get(b.Name))}
		for _, choice := range b.Choices {
			option.Choices = append(option.Choices, jsonv.Compact(choice))
		}
		options = append(options, option)
	}
	for _, legacy := range []bool{d.legacy, !d.legacy} {
		for _, b := range providerschema.Behaviors(legacy) {
			if set.get(b.Name) != nil || legacy == d.legacy && (b.Fits == nil || b.Fits(a)) {
				offer(b)
			}
		}
	}
	for _, m := range set.all() {
		offer(providerschema.Behavior{Name: m.name, Label: m.name, Sample: "true"})
	}
	return options
}
