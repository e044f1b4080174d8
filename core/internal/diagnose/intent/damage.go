package intent

import (
	"slices"
	"strconv"

	"github.com/ccplay/ccplay/core/internal/aws/model"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/report"
)

// damage lists where a patched model is unlike what the patch was for.
func (in *Intent) damage(live, patched any) []report.Difference {
	var d differences
	d.compare(in.root, nil, versions{live, in.believed, in.wanted, patched})
	return d
}

// versions are the values at one path in each of the four documents.
type versions struct{ live, believed, wanted, patched any }

type differences []report.Difference

func (d *differences) add(path jsonv.Path, planned, patched any, note string) {
	text := func(v any) string {
		if model.IsAbsent(v) {
			return ""
		}
		return jsonv.Compact(v)
	}
	*d = append(*d, report.Difference{Path: path.String(), Left: text(planned), Right: text(patched), Note: note})
}

func (d *differences) compare(at *model.Position, path jsonv.Path, v versions) {
	_, wantsObject := v.wanted.(map[string]any)
	if _, isObject := v.patched.(map[string]any); isObject && wantsObject {
		for _, name := range model.Names(v.believed, v.wanted) {
			d.compare(at.Child(name), path.Child(name),
				versions{model.Member(v.live, name), model.Member(v.believed, name), model.Member(v.wanted, name), model.Member(v.patched, name)})
		}
		return
	}
	if at.Alike(v.wanted, v.patched, model.AsProvider) {
		return
	}
	target := merger{}.merge(at, v.live, v.believed, v.wanted)
	if at.Alike(target, v.patched, model.AsProvider) {
		return
	}
	planned, wantsArray := target.([]any)
	patched, isArray := v.patched.([]any)
	switch {
	case !wantsArray || !isArray:
		d.add(path, target, v.patched, "")
	case !at.Alike(target, v.patched, model.InAnyOrder):
		d.compareElements(at, path, planned, patched)
	case at.Alike(v.believed, v.live, model.AsProvider):
		// An order that was already wrong before the patch is drift, and not the patch's doing.
		d.add(path, target, v.patched, "The same elements, in another order.")
	}
}

func (d *differences) compareElements(at *model.Position, path jsonv.Path, planned, patched []any) {
	m := at.Pair(planned, patched)
	for i, j := range m.Partner {
		if j < 0 {
			d.add(path, planned[i], model.Absent{}, "The plan has this element, and the result lacks it.")
		} else if !at.Element().Alike(planned[i], patched[j], model.InAnyOrder) {
			d.add(path.Child(strconv.Itoa(j)), planned[i], patched[j], "This element is not as planned.")
		}
	}
	_, extra := m.Leftovers()
	for _, j := range extra {
		d.add(path.Child(strconv.Itoa(j)), model.Absent{}, patched[j], "The plan does not have this element.")
	}
}

// damaged is the paths of a list of differences and everything above them, as pointers.
type damaged map[string]bool

func damagedBy(damage []report.Difference) damaged {
	all := damaged{}
	for _, row := range damage {
		for path := jsonv.ParsePath(row.Path); len(path) > 0; path = path[:len(path)-1] {
			all[path.String()] = true
		}
	}
	return all
}

// touches reports whether there is damage in the outermost array that a step passes through. An
// inner array's own pointer would not do, as it changes when the element that holds it moves.
func (d damaged) touches(uses []indexUse) bool {
	return len(d) > 0 && slices.ContainsFunc(uses, func(use indexUse) bool {
		return !slices.Contains(use.array.position.Path, model.AnyIndex) && (len(use.path) == 0 || d[use.path.String()])
	})
}
