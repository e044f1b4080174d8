package plantext

import (
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Mismatch is a place at which a drawn plan has another value than the plan made here.
type Mismatch struct {
	Path string
	// Old is true for the value before the change.
	Old bool
	// Drawn and Here are JSON values.
	Drawn, Here any
}

// Comparison is how a drawn plan and a change differ.
type Comparison struct {
	// Action is false when they do not agree on it, or on what forces a replacement.
	Action     bool
	Mismatches []Mismatch
	// Unknowns counts the drawn values that are `(known after apply)` on only one side. That depends on
	// the release and on computed values which the plan hides, so it does not make the plans differ.
	Unknowns int
	// Open lists the lists in which hidden elements leave the position of a change open.
	Open []string
}

// Same reports whether the change could have been drawn so.
func (c Comparison) Same() bool { return c.Action && len(c.Mismatches) == 0 }

// Compare goes by values and not by text, since Terraform's versions and OpenTofu pair the elements of
// a list differently.
func (d *Drawn) Compare(s *schema.Object, c *plan.Change) Comparison {
	u, root := &undoer{}, place{object: s, prior: plain(c.Prior)}
	old := u.undo(root, d.root, plain(c.Planned))
	if d.Action != terraform.ActionCreate && c.Alters() || c.Action == terraform.ActionNone {
		u.compare(root, old, root.prior)
	}
	for i, m := range u.wrong {
		u.wrong[i].Drawn, u.wrong[i].Here = resolve(m.Drawn), resolve(m.Here)
	}
	agrees := d.Action == c.Action && d.forcesAsDoes(c) || d.Action == terraform.ActionCreate && c.Creates()
	return Comparison{Action: agrees, Mismatches: u.wrong, Unknowns: u.unknowns, Open: u.open}
}

// Forcing lists the top-level attributes in which something is marked as forcing the replacement.
func (d *Drawn) Forcing() (names []string) {
	for _, n := range d.root.children {
		if n.anyForces() {
			names = append(names, n.name)
		}
	}
	return names
}

func (d *Drawn) forcesAsDoes(c *plan.Change) bool {
	var forced []string
	for _, path := range c.Replace {
		forced = append(forced, schema.NamePath(path[:1]))
	}
	drawn := d.Forcing()
	slices.Sort(forced)
	slices.Sort(drawn)
	return len(drawn) == 0 || slices.Equal(slices.Compact(drawn), slices.Compact(forced))
}

// compare holds a drawn old value against the prior one.
func (u *undoer) compare(p place, old, prior any) {
	var same bool
	text, isText := prior.(string)
	switch old := old.(type) {
	case unshown, unknown:
		return
	case oldDocument:
		held := document(prior)
		same = held != (absent{}) && prior != old.unlike && u.same(place{}, old.document, held)
	case oldText:
		same = isText && prior != old.unlike && equalLines(old.likely, text)
	case partial:
		same = true
		for _, name := range jsonv.Keys(old) {
			u.compare(p.member(name), old[name], membersOf(prior)[name])
		}
	case map[string]any, mapValue:
		if same = membersOf(prior) != nil || isEmpty(prior); same {
			names := map[string]bool{}
			for _, side := range []any{old, prior} {
				for name := range membersOf(side) {
					names[name] = true
				}
			}
			for _, name := range jsonv.Keys(names) {
				u.compare(p.member(name), membersOf(old)[name], membersOf(prior)[name])
			}
		}
	case []any, setValue:
		same = u.sameElements(p, elementsOf(old), prior)
	default:
		same = equalScalars(old, prior) || isEmpty(old) && isEmpty(prior)
	}
	if !same {
		u.wrong = append(u.wrong, Mismatch{Path: p.path, Old: true, Drawn: old, Here: prior})
	}
}

func (u *undoer) same(p place, old, prior any) bool {
	trial := &undoer{work: u.work + 1}
	trial.compare(p, old, prior)
	u.work = trial.work
	return len(trial.wrong) == 0
}

func (u *undoer) sameElements(p place, old []any, prior any) bool {
	unused := slices.Clone(elementsOf(prior))
	if len(old) != len(unused) {
		return false
	}
	_, isSet := prior.(setValue)
	for _, element := range old {
		i := 0
		for !u.same(p.element(0), element, unused[i]) {
			if i++; !isSet || i == len(unused) || u.work > 10*mostWork {
				return false
			}
		}
		unused = slices.Delete(unused, i, i+1)
	}
	return true
}
