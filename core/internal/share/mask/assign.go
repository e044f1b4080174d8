package mask

import (
	"cmp"
	"iter"
	"maps"
	"regexp"
	"slices"
	"sort"
	"strings"
)

// assignment gives each value a stand-in that no other has, that fares as the value does under the
// schema's rules, and that sorts as the value does among its siblings.
type assignment struct {
	*masker
	// given holds the stand-ins so far. used also has them in lower case, and the texts that were met.
	given, used map[string]bool
	// settled holds the texts of each ordered place that have their stand-ins, in order.
	settled map[*place][]sibling
	// counts says how many values may take each stem.
	counts map[string]int
	// spellings gathers values that differ only in case and surrounding space, and bases holds what the first
	// of them was spelt from.
	spellings map[string][]*value
	bases     map[string]string
	// spent says how much of a series is used up, by its first member.
	spent map[string]int
}

// sibling has the sort keys of a text and of its stand-in.
type sibling struct{ was, is, standIn, stem string }

func spellingKey(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

// assign leaves the values in keep as they are.
func (m *masker) assign(keep map[string]bool) {
	a := assignment{m, map[string]bool{}, maps.Clone(m.taken), map[*place][]sibling{}, map[string]int{}, map[string][]*value{}, map[string]string{}, map[string]int{}}
	m.writing, m.field = true, ""
	for _, p := range m.places {
		for _, text := range slices.Sorted(maps.Keys(p.fixed)) {
			a.settle(p, text, text, "")
		}
		a.counts[p.stem] += len(p.seen)
	}
	var rest []*value
	for _, v := range m.inOrder {
		v.composed, v.fields = false, nil
		if v.compose != nil {
			a.reserve(v)
		}
		if a.spellings[spellingKey(v.text)] = append(a.spellings[spellingKey(v.text)], v); keep[v.text] {
			a.give(v, v.text, "")
		} else {
			rest = append(rest, v)
		}
	}
	// Parts come before what is composed of them, and that before the siblings that must fit around it.
	isPlain := func(v *value) int { return map[bool]int{true: 1}[v.compose == nil] }
	keys := map[*value]string{}
	for _, v := range rest {
		keys[v] = homes(v)[0].sortKey(v.text)
	}
	slices.SortStableFunc(rest, func(v, w *value) int {
		return cmp.Or(w.depth-v.depth, isPlain(v)-isPlain(w), strings.Compare(keys[v], keys[w]))
	})
	for _, v := range rest {
		a.choose(v)
	}
}

// homes lists a value's places, the ordered ones first.
func homes(v *value) []*place {
	unordered := func(p *place) bool { return !p.ordered }
	return slices.Concat(slices.DeleteFunc(slices.Clone(v.places), unordered), slices.DeleteFunc(slices.Clone(v.places), func(p *place) bool { return !unordered(p) }))
}

func (a *assignment) give(v *value, standIn, stem string) {
	v.standIn, a.given[standIn], a.used[standIn] = standIn, true, true
	for _, p := range v.places {
		a.settle(p, v.text, standIn, stem)
	}
}

func (a *assignment) settle(p *place, text, standIn, stem string) {
	if p.ordered {
		a.settled[p] = slices.Insert(a.settled[p], a.position(p, text), sibling{p.sortKey(text), p.sortKey(standIn), standIn, stem})
	}
}

// fixedStart is how an ARN, a JSON string or a placeholder starts, masked or not.
var fixedStart = regexp.MustCompile(`^(arn:|[{\["⟨])`)

// lastEdge is a printable character that sorts after those in use.
const lastEdge = "\U0001F5FF"

// reserve marks where a composed value will sort, for the siblings that get their stand-ins before it.
func (a *assignment) reserve(v *value) {
	start := fixedStart.FindString(v.text)
	for _, p := range v.places {
		for _, edge := range []string{start + " ", start + lastEdge} {
			if i := a.position(p, edge); start != "" && (i == len(a.settled[p]) || a.settled[p][i].was != p.sortKey(edge)) {
				a.settle(p, edge, edge, "")
			}
		}
	}
}

func (a *assignment) position(p *place, text string) int {
	i, _ := slices.BinarySearchFunc(a.settled[p], p.sortKey(text), func(s sibling, key string) int { return strings.Compare(s.was, key) })
	return i
}

// gap is where a stand-in must sort at one place. Either side may be nil.
type gap struct {
	*place
	below, above *sibling
}

func (a *assignment) gaps(v *value) (gaps []gap) {
	for _, p := range v.places {
		if !p.ordered {
			continue
		}
		g, i := gap{place: p}, a.position(p, v.text)
		if i > 0 {
			g.below = &a.settled[p][i-1]
		}
		if i < len(a.settled[p]) {
			g.above = &a.settled[p][i]
		}
		gaps = append(gaps, g)
	}
	return gaps
}

func (a *assignment) choose(v *value) {
	d, gaps := demandsOn(v), a.gaps(v)
	if v.compose != nil {
		if text := v.compose(); text == v.text || !a.used[text] && d.allow(text) {
			a.give(v, text, "")
			v.composed = true
			return
		}
	}
	if base, ok := a.bases[spellingKey(v.text)]; ok && !a.given[a.spell(v, base)] && !a.taken[a.spell(v, base)] {
		a.give(v, a.spell(v, base), "")
		return
	}
	// What cannot be had is given up, order first. The rerun then shows whether it mattered.
	free := demandsOn(&value{})
	for _, asked := range []struct {
		demands
		gaps []gap
	}{{d, gaps}, {d, nil}, {free, gaps}, {free, nil}} {
		for stem, s := range a.offers(v, asked.demands, asked.gaps) {
			if base, ok := a.pick(v, s, asked.demands, asked.gaps); ok {
				a.bases[spellingKey(v.text)] = base
				a.give(v, a.spell(v, base), stem)
				return
			}
		}
	}
	// Every number of its length is taken.
	base, _ := a.pick(v, numbered([]string{"", "", "100000000", "", ""}, free), free, nil)
	a.give(v, base, "")
}

// mostRefusals bounds the members of one series that are tried against the rules.
const mostRefusals = 12

// pick returns the first member of a series that will do.
func (a *assignment) pick(v *value, s series, d demands, gaps []gap) (string, bool) {
	i := sort.Search(s.size, func(i int) bool {
		return !slices.ContainsFunc(gaps, func(g gap) bool { return g.below != nil && g.sortKey(a.spell(v, s.at(i))) <= g.below.is })
	})
	if s.size == 0 {
		return "", false
	}
	first := s.at(0)
	for a.spent[first] < s.size && a.used[s.at(a.spent[first])] {
		a.spent[first]++
	}
	i = max(i, a.spent[first])
	for refusals := 0; i < s.size && refusals < mostRefusals; i++ {
		switch text := a.spell(v, s.at(i)); {
		case slices.ContainsFunc(gaps, func(g gap) bool { return g.above != nil && g.sortKey(text) >= g.above.is }):
			return "", false
		case a.used[text] || a.used[strings.ToLower(s.at(i))]:
		case d.allow(text):
			a.used[strings.ToLower(s.at(i))] = true
			return s.at(i), true
		default:
			refusals++
		}
	}
	return "", false
}

// spell gives a stand-in the kind of case and the surrounding space of a value that has another spelling, since
// a service that changes only those is a finding of its own.
func (a *assignment) spell(v *value, base string) string {
	if len(a.spellings[spellingKey(v.text)]) == 1 || v.isReference {
		return base
	}
	before, after, _ := strings.Cut(v.text, strings.TrimSpace(v.text))
	switch lower, upper := strings.ToLower(v.text), strings.ToUpper(v.text); {
	case lower == upper:
	case v.text == lower:
		base = strings.ToLower(base)
	case v.text == upper:
		base = strings.ToUpper(base)
	default:
		base = capitalised(base)
	}
	return before + base + after
}

// offers gives the series that a value's stand-in may come from, the most readable first, each with its stem.
func (a *assignment) offers(v *value, d demands, gaps []gap) iter.Seq2[string, series] {
	var stems []string
	for _, p := range homes(v) {
		stems = append(stems, p.stem)
	}
	for _, g := range gaps {
		if g.below != nil && g.below.stem != "" {
			stems = append(stems, g.below.stem)
		}
	}
	stem, count := stems[0], a.counts[stems[0]]
	return func(yield func(string, series) bool) {
		more := true
		offer := func(stem string, s series) { more = more && yield(stem, s) }
		if v.isReference {
			offer(stem, lettered(referenceMark+"var.unknown_", 2*count))
			return
		}
		if parts := numeral.FindStringSubmatch(v.text); parts != nil {
			if offer("", numbered(parts, d)); v.isNumber {
				return
			}
		}
		if s, ok := lookalike(v.text, stem, count); ok {
			offer("", s)
		}
		for _, stem := range stems {
			offer(stem, named(stem, "-", a.counts[stem], d))
		}
		for s := range spellings(stem, count, d) {
			offer(stem, s)
		}
		for _, pattern := range d.passed {
			for s := range matching(pattern, d) {
				if offer("", s); !more {
					return
				}
			}
		}
		// These break a pattern that the value breaks.
		for _, joint := range []string{" ", "!", "\t"} {
			offer(stem, named(stem, joint, count, d))
		}
		// These sort between siblings that are fixed.
		for _, g := range gaps {
			if g.below != nil && g.below.stem != "" {
				offer(g.below.stem, lettered(g.below.standIn+"-", count))
			}
		}
		for _, first := range alphabet + strings.ToUpper(alphabet) + "0123456789#~é" {
			for _, joint := range []string{"-", ""} {
				if offer(string(first)+"-"+stem, named(string(first)+"-"+stem, joint, count, d)); !more {
					return
				}
			}
		}
		for _, g := range gaps {
			if g.below != nil && !strings.HasSuffix(g.below.standIn, lastEdge) {
				offer("", lettered(g.below.standIn+"-", count))
				offer("", lettered(g.below.standIn, count))
			}
		}
		offer("", lettered("", count))
		offer("", lettered("", count).wrap(strings.ToUpper))
		offer("", lettered("!", count))
		offer(stem, named(stem+"-z", "-", len(a.inOrder)*2, d))
	}
}
