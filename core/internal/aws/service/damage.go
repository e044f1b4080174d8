package service

import (
	"slices"
	"strconv"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/report"
)

// damage lists where a patched model is unlike what the patch was for.
func (p *purpose) damage(live, patched any) []report.Difference {
	var d differences
	d.compare(p.root, nil, versions{live, p.believed, p.wanted, patched})
	return d
}

// versions are the values at one path in each of the four documents.
type versions struct{ live, believed, wanted, patched any }

type differences []report.Difference

func (d *differences) add(path jsonv.Path, planned, patched any, note string) {
	text := func(v any) string {
		if isAbsent(v) {
			return ""
		}
		return jsonv.Compact(v)
	}
	*d = append(*d, report.Difference{Path: path.String(), Left: text(planned), Right: text(patched), Note: note})
}

func (d *differences) compare(at *place, path jsonv.Path, v versions) {
	_, wantsObject := v.wanted.(map[string]any)
	if _, isObject := v.patched.(map[string]any); isObject && wantsObject {
		for _, name := range names(v.believed, v.wanted) {
			d.compare(at.child(name), path.Child(name),
				versions{member(v.live, name), member(v.believed, name), member(v.wanted, name), member(v.patched, name)})
		}
		return
	}
	if at.alike(v.wanted, v.patched, asProvider) {
		return
	}
	target := merger{}.merge(at, v.live, v.believed, v.wanted)
	if at.alike(target, v.patched, asProvider) {
		return
	}
	planned, wantsArray := target.([]any)
	patched, isArray := v.patched.([]any)
	switch {
	case !wantsArray || !isArray:
		d.add(path, target, v.patched, "")
	case !at.alike(target, v.patched, inAnyOrder):
		d.compareElements(at, path, planned, patched)
	case at.alike(v.believed, v.live, asProvider):
		// An order that was already wrong before the patch is drift, and not the patch's doing.
		d.add(path, target, v.patched, "The same elements, in another order.")
	}
}

func (d *differences) compareElements(at *place, path jsonv.Path, planned, patched []any) {
	m := at.pair(planned, patched)
	for i, j := range m.partner {
		if j < 0 {
			d.add(path, planned[i], absent{}, "The plan has this element, and the result lacks it.")
		} else if !at.child(anyIndex).alike(planned[i], patched[j], inAnyOrder) {
			d.add(path.Child(strconv.Itoa(j)), planned[i], patched[j], "This element is not as planned.")
		}
	}
	_, extra := m.leftovers()
	for _, j := range extra {
		d.add(path.Child(strconv.Itoa(j)), absent{}, patched[j], "The plan does not have this element.")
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

// touches reports whether there is damage in the outermost array that a move passes through. An
// inner array's own pointer would not do, as it changes when the element that holds it moves.
func (d damaged) touches(m *move) bool {
	return slices.ContainsFunc(m.passes, func(p pass) bool {
		return !slices.Contains(p.array.place.path, anyIndex) && (d[p.path.String()] || len(p.path) == 0 && len(d) > 0)
	})
}
