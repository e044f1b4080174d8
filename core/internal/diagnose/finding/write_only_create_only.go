package finding

import (
	"slices"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
)

func writeOnlyCreateOnly(d *diagnosis) []Finding {
	resent := slices.DeleteFunc(d.violations(service.CreateOnly), func(v service.Violation) bool { return !d.isResent(v) })
	if len(resent) == 0 {
		return nil
	}
	f := d.refused(resent[0])
	f.Cause = "A write-only value is never in the live model, so the patch adds it; this one is create-only too, so Cloud Control counts that as a change."
	f.Fix = "Send the patch without it, or " + d.replaceIt() + "."
	if d.byTerraform() {
		f.Fix += " Neither deleting the argument nor `ignore_changes` helps, since the state keeps the value."
	}
	var names []string
	for _, v := range resent {
		names = append(names, "`"+v.Path.String()+"`")
		if d.mustBeResent(v.Path) {
			f.Fix = "`" + v.Path.String() + "` is required too, so no patch can pass: " + d.replaceIt() + "."
		}
	}
	f.Title = "Sending " + prose.List(names) + " again counts as changing what is create-only"
	return []Finding{f}
}

// isResent reports whether a create-only property changes only in what is write-only.
func (d *diagnosis) isResent(v service.Violation) bool {
	return v.Kind == service.CreateOnly && (d.Remote.Schema.WriteOnly.Covers(v.Path) ||
		!d.isUnchanged(v.Path) && sameAt(d.Remote.Live, d.Remote.Readable(d.Remote.Written()), v.Path))
}

// mustBeResent reports whether a valid model needs a write-only value. One inside another is needed only
// if that is too, since the whole can be left out.
func (d *diagnosis) mustBeResent(path jsonv.Path) bool {
	s := d.Remote.Schema
	from := len(path)
	if outer, ok := s.WriteOnly.Find(path); ok {
		from = len(outer)
	}
	for n := from; n <= len(path); n++ {
		if !s.At(path[:n-1]).Requires(path[n-1]) {
			return false
		}
	}
	return true
}
