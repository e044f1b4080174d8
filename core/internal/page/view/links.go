package view

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// viewer builds a View, and ties each value in it to its HCL and its place in the schema. For awscc a
// link's key is the value's pointer in the desired state, with a prefix where it is not there. A link
// is made when its key is first asked for.
type viewer struct {
	*trace.Trace
	*report.View
	// onShow lists the stages that a partial view draws.
	onShow []string
	known  map[string]bool
	// planned and configured find a value by its path into the plan and into the config.
	planned, configured map[string]*awscc.Translated
	// former is the prior state's translation, once a remove has needed it.
	former *awscc.Translation
	// declaredAt remembers where the schema has each attribute.
	declaredAt map[*schema.Attribute]*source.Range
	// inPlan, inConfig and inState give the key of a path into each, or "".
	inPlan, inConfig, inState func(cty.Path) string
	// inRequest gives that of a pointer into the desired state. It is nil if that has no marks.
	inRequest func(jsonv.Path) string
}

func newViewer(t *trace.Trace) *viewer {
	v := &viewer{Trace: t, View: &report.View{Derived: map[string]string{}}, known: map[string]bool{}, declaredAt: map[*schema.Attribute]*source.Range{}}
	if t.Declared != nil {
		v.inPlan, v.inConfig, v.inState = v.byPath, v.byPath, v.byPath
		return v
	}
	v.inPlan = func(path cty.Path) string { return v.link(v.indexed().planned[pathKey(path)]) }
	v.inConfig = func(path cty.Path) string { return v.link(v.indexed().configured[pathKey(path)]) }
	v.inState, v.inRequest = unlinked, v.inDesired
	return v
}

func (v *viewer) indexed() *viewer {
	if all := v.Translation.Values; v.planned == nil {
		v.planned, v.configured = make(map[string]*awscc.Translated, len(all)), make(map[string]*awscc.Translated, len(all))
		for i := range all {
			p := &all[i]
			if v.planned[pathKey(p.Path)] = p; !p.Configured.IsNull() {
				v.configured[pathKey(p.ConfigPath)] = p
			}
		}
	}
	return v
}

// linkAll lets the text cursor select any value, whether or not a stage on show has it.
func (v *viewer) linkAll() {
	for i := range v.Translation.Values {
		v.link(&v.Translation.Values[i])
	}
	if v.Declared != nil && v.Config != nil && v.Partial {
		v.linkBelow(nil, v.Config.Value)
	}
}

func (v *viewer) linkBelow(path cty.Path, value cty.Value) {
	if !value.Type().IsSetType() {
		values.Each(value, func(step cty.PathStep, child cty.Value) {
			if at := values.Extend(path, step); !child.IsNull() && v.byPath(at) != "" {
				v.linkBelow(at, child)
			}
		})
	}
}

// link returns the key of a value of the plan, or "" for nil.
func (v *viewer) link(p *awscc.Translated) string {
	switch {
	case p == nil:
		return ""
	case p.Sent:
		return v.add(p.Pointer.String(), p, v.Config)
	}
	return v.add("unsent:"+pathKey(p.Path), p, v.Config)
}

func (v *viewer) add(key string, p *awscc.Translated, origin *config.Decoded) string {
	if v.known[key] {
		return key
	}
	link := report.Link{Key: key, Name: schema.NamePath(p.Path)}
	if !isElement(p) {
		if v.declaredAt[p.Attribute] == nil {
			v.declaredAt[p.Attribute] = v.Remote.Schema.Outline.Range(v.AWSCC.Field(p.Attribute).Declared.Path)
		}
		link.Schema = v.declaredAt[p.Attribute]
	}
	if !p.Configured.IsNull() {
		link.Config = origin.Range(p.ConfigPath)
	}
	v.Links, v.known[key] = append(v.Links, link), true
	return key
}

// isElement reports whether p lies directly in a list, set or map.
func isElement(p *awscc.Translated) bool {
	_, ok := p.Path[len(p.Path)-1].(cty.IndexStep)
	return ok
}

// pathKey tells the elements of a set apart, which schema.PathText does not.
func pathKey(path cty.Path) string {
	var b strings.Builder
	for _, step := range path {
		if index, ok := step.(cty.IndexStep); ok {
			b.WriteByte('[')
			b.WriteString(values.Text(index.Key))
		} else {
			b.WriteByte('.')
			b.WriteString(values.Name(step))
		}
	}
	return b.String()
}

func (v *viewer) inDesired(pointer jsonv.Path) string {
	if p, exact := v.Translation.At(pointer); exact && p.Sent {
		return v.link(&p)
	}
	return ""
}

// ofStep links an operation to the planned value that it writes or, for a remove, to the value in
// the earlier config. Failing that, it links to the nearest planned value above.
func (v *viewer) ofStep(op jsonpatch.Operation) string {
	pointer := jsonv.ParsePath(op.Path)
	if op.Op == "remove" && len(pointer) > 0 {
		if key := v.removed(op.Path); key != "" {
			return key
		}
		pointer = pointer[:len(pointer)-1]
	}
	for ; len(pointer) > 0; pointer = pointer[:len(pointer)-1] {
		if key := v.inDesired(pointer); key != "" {
			return key
		}
	}
	return ""
}

func (v *viewer) removed(pointer string) string {
	if v.Before == nil {
		return ""
	}
	if v.former == nil {
		v.former = v.AWSCC.Translate(v.Refreshed, v.Before.Value)
	}
	p, ok := v.former.At(jsonv.ParsePath(pointer))
	if !ok || !p.Sent {
		return ""
	}
	return v.add("removed:"+pointer, &p, v.Before)
}

// unlinked is for a state, whose elements need not stand where the plan's do.
func unlinked(cty.Path) string { return "" }

// byPath keys a value by its path. A set's elements have no path of their own, so they get no link.
func (v *viewer) byPath(path cty.Path) string {
	key := schema.PathText(path)
	if len(path) == 0 || strings.Contains(key, "[...]") {
		return ""
	}
	if !v.known[key] {
		v.known[key] = true
		link := report.Link{Key: key, Name: schema.NamePath(path)}
		_, link.Schema = v.Declared.Place(link.Name)
		if configured, err := path.Apply(v.Config.Value); err == nil && !configured.IsNull() {
			link.Config = v.Config.Range(path)
		}
		v.Links = append(v.Links, link)
	}
	return key
}
