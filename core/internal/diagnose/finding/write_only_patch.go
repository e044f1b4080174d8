package finding

import (
	"fmt"
	"slices"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
)

func writeOnlyPatch(d *diagnosis) []Finding {
	const neverRead = "AWS never returns a write-only value, so the document that it patches lacks "
	const resend = "Send write-only values with `add`, each as a whole, on every update."
	fix := resend
	if d.byAWSCC() && !d.AWSCC.ResendWriteOnly {
		fix = fmt.Sprintf("Upgrade to %s or later, which adds write-only values again on every update.", awscc.Since(func(b awscc.Behavior) bool { return b.ResendWriteOnly }))
	}
	var found []Finding
	add := func(f Finding, title, consequence string) {
		if !slices.ContainsFunc(found, func(other Finding) bool { return other.Place.Pointer == f.Place.Pointer }) {
			f.Title, f.Cause, f.Fix, f.Otherwise = fmt.Sprintf(title, name(f)), neverRead+consequence, fix, resend
			found = append(found, f)
		}
	}
	if number, step := d.firstStep(hasFailed); number > 0 && step.Miss == "" && d.lacksWriteOnly(step) {
		place := d.modelPlace(d.Remote.Live, jsonv.ParsePath(step.Operation.Path), number)
		add(Finding{Severity: d.refusal(), Certainty: report.Modelled, Place: place},
			"The live model has no place for %s", "the path that this operation needs.")
	}
	for _, v := range d.violations(service.WriteOnly) {
		add(d.refused(v), "%s is write-only, and can only be added", "anything to replace or remove.")
	}
	for _, v := range d.blamed[onWriteOnly] {
		add(d.refused(v), "%s is required and write-only, and is not sent again", "a required property.")
		if last := &found[len(found)-1]; d.Remote.Schema.CreateOnly.Covers(v.Subject()) {
			last.Fix, last.Otherwise = "It is create-only too, so sending it is refused as well and no patch can pass: "+d.replaceIt()+".", ""
		}
	}
	for _, diff := range ofKind(d.unsettled, ofWriteOnly) {
		f := Finding{Severity: report.SeverityWarning, Certainty: report.Exact, Place: d.place(diff.Translated, report.StageNext)}
		add(f, "%s is write-only, and every plan shows it again", "")
		last := &found[len(found)-1]
		if last.Place.Stage == report.StageNext {
			last.Cause = "AWS never returns it, and the provider keeps a write-only value in state only when no array lies above it."
			last.Fix, last.Otherwise = "Add the list to `ignore_changes`, or accept the repeated update.", ""
			last.Candidates = func() []report.Remedy { return d.ignore(diff.ConfigPath[:1]) }
		}
	}
	for _, p := range d.Translation.Values {
		if listed, ok := d.Remote.Schema.WriteOnly.Find(p.Pointer); !ok || len(listed) < len(p.Pointer) || !p.Sent || d.Intent == nil || !d.Remote.Applies() {
			continue
		}
		if _, resent := jsonv.Get(d.Remote.Written(), p.Pointer); !resent && d.AWSCC.TracksWriteOnly(p.Pointer) && !d.Remote.Schema.CreateOnly.Covers(p.Pointer) {
			f := Finding{Severity: report.SeverityWarning, Certainty: report.Unknown, Place: d.place(p, report.StagePatch)}
			add(f, "%s is write-only and is not sent again", "it, and the service may clear it.")
		}
	}
	return found
}

// lacksWriteOnly reports whether a failed operation's path is write-only, or leads through a
// parent that the state has only for a write-only value's sake.
func (d *diagnosis) lacksWriteOnly(step report.Step) bool {
	path := jsonv.ParsePath(step.Operation.Path)
	for n := 1; n <= len(path); n++ {
		if _, live := jsonv.Get(d.Remote.Live, path[:n]); !live {
			path = path[:n]
		}
	}
	hidden := d.Remote.Schema.WriteOnly
	return hidden.Covers(path) || slices.ContainsFunc(hidden, func(listed jsonv.Path) bool { return len(path) > 0 && listed.HasPrefix(path) })
}
