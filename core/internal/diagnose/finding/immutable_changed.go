package finding

import (
	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/report"
)

func immutableChanged(d *diagnosis) []Finding {
	var found []Finding
	for _, v := range d.violations(service.ReadOnly, service.CreateOnly, service.NoUpdate) {
		if d.isResent(v) {
			continue
		}
		f := d.refused(v)
		before, wasLive := jsonv.Get(d.Remote.Live, v.Path)
		after, stays := jsonv.Get(d.Remote.Written(), v.Path)
		class := map[service.Kind]string{service.ReadOnly: "read-only", service.CreateOnly: "create-only"}[v.Kind]
		f.Title = "The patch changes " + name(f) + ", which is " + class
		f.Cause = "Cloud Control refuses any change to a " + class + " property, and never replaces a resource itself."
		f.Fix = "Keep the live value, or " + d.replaceIt() + "."
		switch {
		case v.Kind == service.NoUpdate:
			f.Title, f.Cause = "This type cannot be updated", "Its schema lists no update handler, yet the change is sent as a patch."
		case !v.Refuses:
			f.Title = "The patch aims at " + name(f) + ", which is " + class
			f.Cause = "The value stays the same, but Cloud Control may refuse any operation on a " + class + " property."
			f.Fix = "Leave that operation out."
		case wasLive && !stays:
			f.Cause = "An operation on its parent drops it, and Cloud Control counts that as a change to a " + class + " property."
			f.Fix = "Patch only the values that change, or repeat the live value in the new parent."
		}
		if v.Kind != service.NoUpdate && d.Remote.Applies() {
			f.Comparison = &report.Comparison{Left: "Live", Right: "Patched", Rows: []report.Difference{
				{Path: v.Path.String(), Left: briefIf(wasLive, before), Right: briefIf(stays, after)},
			}}
		}
		found = append(found, f)
	}
	return found
}

func briefIf(present bool, v any) string {
	if !present {
		return ""
	}
	return jsonv.Brief(v)
}
