package view

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// viewer builds a View, and ties each value in it to its HCL and its place in the schema. For awscc a
// link's key is the value's pointer in the desired state, with a prefix where it is not there.
type viewer struct {
	*trace.Trace
	*report.View
	known map[string]bool
	// planned and configured give the key of a path into the plan and into the config.
	planned, configured map[string]string
	// former is the prior state's translation, once a remove has needed it.
	former *awscc.Translation
	// inPlan, inConfig and inState give the key of a path into each, or "".
	inPlan, inConfig, inState func(cty.Path) string
}

func newViewer(t *trace.Trace) *viewer {
	v := &viewer{Trace: t, View: &report.View{Derived: map[string]string{}}, known: map[string]bool{}, planned: map[string]string{}, configured: map[string]string{}}
	if t.Declared != nil {
		v.inPlan, v.inConfig, v.inState = v.byPath, v.byPath, v.byPath
		return v
	}
	v.inPlan = func(path cty.Path) string { return v.planned[pathKey(path)] }
	v.inConfig = func(path cty.Path) string { return v.configured[pathKey(path)] }
	v.inState = unlinked
	for _, p := range t.Translation.Values {
		key := p.Pointer.String()
		if !p.Sent {
			key = "unsent:" + pathKey(p.Path)
		}
		v.add(key, p, t.Config)
		if v.planned[pathKey(p.Path)] = key; !p.Configured.IsNull() {
			v.configured[pathKey(p.ConfigPath)] = key
		}
	}
	return v
}

func (v *viewer) add(key string, p awscc.Translated, origin *config.Decoded) {
	link := report.Link{Key: key, Name: schema.NamePath(p.Path)}
	if _, isElement := p.Path[len(p.Path)-1].(cty.IndexStep); !isElement {
		link.Schema = v.Remote.Schema.Outline.Range(v.AWSCC.Field(p.Attribute).Declared.Path)
	}
	if !p.Configured.IsNull() {
		link.Config = origin.Range(p.ConfigPath)
	}
	v.Links, v.known[key] = append(v.Links, link), true
}

// pathKey tells the elements of a set apart, which schema.PathText does not.
func pathKey(path cty.Path) string {
	var b strings.Builder
	for _, step := range path {
		if index, ok := step.(cty.IndexStep); ok {
			b.WriteString("[" + values.Text(index.Key) + "]")
		} else {
			b.WriteString("." + values.Name(step))
		}
	}
	return b.String()
}

func (v *viewer) inDesired(pointer jsonv.Path) string {
	if key := pointer.String(); v.known[key] {
		return key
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
	key := "removed:" + pointer
	if !v.known[key] {
		v.add(key, p, v.Before)
	}
	return key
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
