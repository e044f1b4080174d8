package view

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
	"github.com/ccplay/ccplay/core/internal/trip"
)

// linker ties each planned value to its HCL and its schema property. A link's key is the value's
// pointer in the desired state, with a prefix where it is not there.
type linker struct {
	*trip.Trip
	links []report.Link
	known map[string]bool
	// planned and configured give the key of a path into the plan and into the config.
	planned, configured map[string]string
	// former lists the prior state's values by pointer, once a remove has needed one.
	former map[string]trip.Place
}

func newLinker(t *trip.Trip) *linker {
	l := &linker{Trip: t, known: map[string]bool{}, planned: map[string]string{}, configured: map[string]string{}}
	for _, p := range t.Places() {
		key := p.Pointer.String()
		if !p.Sent {
			key = "unsent:" + pathKey(p.Path)
		}
		l.add(key, p, t.Config)
		if l.planned[pathKey(p.Path)] = key; !p.Configured.IsNull() {
			l.configured[pathKey(p.ConfigPath)] = key
		}
	}
	return l
}

func (l *linker) add(key string, p trip.Place, origin *config.Decoded) {
	link := report.Link{Key: key, Name: schema.NamePath(p.Path)}
	if _, isElement := p.Path[len(p.Path)-1].(cty.IndexStep); !isElement {
		link.Schema = l.Provider.Cloud.Outline.Range(l.Provider.Field(p.Attribute).Declared.Path)
	}
	if !p.Configured.IsNull() {
		link.Config = origin.Range(p.ConfigPath)
	}
	l.links, l.known[key] = append(l.links, link), true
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

func (l *linker) inPlan(path cty.Path) string   { return l.planned[pathKey(path)] }
func (l *linker) inConfig(path cty.Path) string { return l.configured[pathKey(path)] }

func (l *linker) inDesired(pointer jsonv.Path) string {
	if key := pointer.String(); l.known[key] {
		return key
	}
	return ""
}

// ofStep links an operation to the planned value that it writes or, for a remove, to the value in
// the earlier config. Failing that, it links to the nearest planned value above.
func (l *linker) ofStep(op report.Operation) string {
	pointer := jsonv.ParsePath(op.Path)
	if op.Op == "remove" && len(pointer) > 0 {
		if key := l.removed(op.Path); key != "" {
			return key
		}
		pointer = pointer[:len(pointer)-1]
	}
	for ; len(pointer) > 0; pointer = pointer[:len(pointer)-1] {
		if key := l.inDesired(pointer); key != "" {
			return key
		}
	}
	return ""
}

func (l *linker) removed(pointer string) string {
	if l.Before == nil {
		return ""
	}
	if l.former == nil {
		l.former = map[string]trip.Place{}
		for _, p := range l.Pair(l.Refreshed, l.Before) {
			if p.Sent {
				l.former[p.Pointer.String()] = p
			}
		}
	}
	p, ok := l.former[pointer]
	if !ok {
		return ""
	}
	key := "removed:" + pointer
	if !l.known[key] {
		l.add(key, p, l.Before)
	}
	return key
}

// unlinked is for a state, whose elements need not stand where the plan's do.
func unlinked(cty.Path) string { return "" }
