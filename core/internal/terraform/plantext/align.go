package plantext

import "slices"

// mostWork bounds the tries at an element's place in one reading. Past it, elements go by position.
const mostWork = 200_000

// elements returns the old value of a list or set, of which items is the drawing.
func (u *undoer) elements(p place, items []*node, planned any) any {
	now := elementsOf(planned)
	_, isSet := planned.(setValue)
	var shown []*node
	for _, item := range items {
		if !isHidden(item) && item.action != removed {
			shown = append(shown, item)
		}
	}
	var index []int
	if isSet = isSet || p.set; isSet {
		index = u.inSet(p, shown, now)
	} else {
		index = u.inList(p, items, shown, now)
	}
	// Unchanged blocks are counted for the whole body, and not for each type.
	if size := len(shown) + hiddenCount(items); len(shown) > len(now) || size != len(now) && !p.block {
		u.differs(p, resolve((&node{form: listForm, children: items}).side(p, removed)), planned)
	}
	drawnAt := map[int]bool{}
	for _, i := range index {
		drawnAt[i] = true
	}
	old, next, k := []any{}, 0, 0
	keepUntil := func(end int) {
		for ; next < min(end, len(now)); next++ {
			if !drawnAt[next] {
				old = append(old, now[next])
			}
		}
	}
	for _, item := range items {
		switch {
		case isHidden(item) && k < len(index):
			keepUntil(min(next+min(item.value.(int), len(now)), index[k]))
		case isHidden(item):
			keepUntil(next + min(item.value.(int), len(now)))
		case item.action == removed:
			// Nested objects are compared by position, so those that go are the last.
			if p.nesting != "" && k == len(index) {
				keepUntil(len(now))
			}
			old = append(old, item.side(p.element(len(old)), added))
		default:
			keepUntil(index[k] + 1)
			if was := u.undo(p.element(index[k]), item, at(now, index[k])); item.action != added {
				old = append(old, was)
			}
			k++
		}
	}
	if keepUntil(len(now)); isSet {
		return setValue(old)
	}
	return old
}

func hiddenCount(items []*node) (count int) {
	for _, item := range items {
		if isHidden(item) {
			count += min(item.value.(int), mostWork)
		}
	}
	return count
}

// misfit counts the ways in which an item is not the drawing of a planned value.
func (u *undoer) misfit(p place, item *node, planned any) int {
	trial := &undoer{work: u.work + 1 + len(item.children)}
	trial.undo(p.element(0), item, planned)
	u.work = trial.work
	return len(trial.wrong)*mostWork + trial.unknowns
}

func (u *undoer) fits(p place, item *node, planned any) bool {
	return u.work > mostWork || u.misfit(p, item, planned) < mostWork
}

// inSet gives each item the element that it fits best. An item that is left over gets an index past the end.
func (u *undoer) inSet(p place, shown []*node, now []any) []int {
	index, taken := make([]int, len(shown)), map[int]bool{}
	for k, item := range shown {
		index[k] = len(now)
		for i, least := 0, -1; i < len(now) && least != 0 && (least < 0 || u.work <= mostWork); i++ {
			if taken[i] {
				continue
			}
			if misfit := u.misfit(p, item, now[i]); least < 0 || misfit < least {
				index[k], least = i, misfit
			}
		}
		taken[index[k]] = true
	}
	return index
}

// inList finds each item's index. A plain list counts what it hides where it hides it. A list of nested
// objects has one count at its end, so there only the values tell where an item is.
func (u *undoer) inList(p place, items, shown []*node, now []any) []int {
	var counted []int
	next := 0
	for _, item := range items {
		if isHidden(item) {
			next += min(item.value.(int), len(now))
		} else if item.action != removed {
			counted, next = append(counted, next), next+1
		}
	}
	if len(shown) >= len(now) || p.nesting == "" && next == len(now) {
		return counted
	}
	first, last := make([]int, len(shown)), make([]int, len(shown))
	for k, i := len(shown)-1, len(now)-1; k >= 0; k, i = k-1, i-1 {
		for i >= 0 && !u.fits(p, shown[k], now[i]) {
			i--
		}
		if last[k] = i; i < 0 {
			return counted
		}
	}
	for k, i := 0, 0; k < len(shown); k, i = k+1, i+1 {
		for i < last[k] && (p.nesting != "" && shown[k].action == added || !u.fits(p, shown[k], now[i])) {
			i++
		}
		first[k] = i
	}
	if slices.Equal(first, last) {
		return first
	}
	u.open = append(u.open, p.path)
	settled := slices.Clone(first)
	for k, i := 0, 0; k < len(shown); k, i = k+1, i+1 {
		for i = max(i, first[k]); i <= last[k] && !u.isPrior(p.element(i), shown[k], now[i]); {
			i++
		}
		if settled[k] = i; i > last[k] {
			return first
		}
	}
	return settled
}

// isPrior reports whether an item leads from the run's own prior element to the planned one.
func (u *undoer) isPrior(p place, item *node, planned any) bool {
	trial := &undoer{work: u.work + 1 + len(item.children)}
	old := trial.undo(p, item, planned)
	u.work = trial.work
	return u.work <= mostWork && len(trial.wrong) == 0 && u.same(p, old, p.prior)
}
