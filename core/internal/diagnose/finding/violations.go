package finding

import (
	"slices"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/report"
)

// blame is who brought a schema violation about.
type blame int

const (
	onRequest   blame = iota // the config or the user's patch
	onLive                   // AWS, whose model already had it
	onWriteOnly              // a required write-only value is not sent again
	onEmpty                  // a required value is empty, so it is not sent
	onSpelling               // an untranslated name
)

func (d *diagnosis) violations(kinds ...service.Kind) []service.Violation {
	return slices.DeleteFunc(slices.Clone(d.Remote.Violations), func(v service.Violation) bool { return !slices.Contains(kinds, v.Kind) })
}

// assignBlame sorts the violations of the schema by who brought each about.
func (d *diagnosis) assignBlame() map[blame][]service.Violation {
	blamed := map[blame][]service.Violation{}
	for _, v := range d.violations(service.Schema) {
		b := d.blame(v)
		blamed[b] = append(blamed[b], v)
	}
	return blamed
}

func (d *diagnosis) blame(v service.Violation) blame {
	for _, leaf := range v.Leaves() {
		if leaf.Keyword != "required" {
			continue
		}
		if d.Intent != nil && d.isNeverRead(leaf.Subject()) {
			return onWriteOnly
		}
		if p, exact := d.Translation.Find(d.Remote.Written(), leaf.Subject()); exact && !p.Sent && !p.Configured.IsNull() {
			return onEmpty
		}
	}
	p, exact := d.Translation.Find(d.Remote.Written(), v.Subject())
	if p.Attribute != nil {
		if _, rows := d.untranslated(p); len(rows) > 0 {
			return onSpelling
		}
	}
	if d.Intent != nil && (!exact || p.Configured.IsNull() || d.isUnchanged(v.Path) && !d.isPlanned(v.Path)) && d.wasLive(v) {
		return onLive
	}
	return onRequest
}

// isNeverRead reports whether a value is write-only, or an object that has no other members.
func (d *diagnosis) isNeverRead(path jsonv.Path) bool {
	hidden := d.Remote.Schema.WriteOnly
	members, _ := d.Remote.Schema.At(path).Keyword("properties").(map[string]any)
	return hidden.Covers(path) || len(members) > 0 && !slices.ContainsFunc(jsonv.Keys(members), func(name string) bool { return !hidden.Covers(path.Child(name)) })
}

// wasLive reports whether the live model broke the same rule before the patch.
func (d *diagnosis) wasLive(v service.Violation) bool {
	if d.liveViolations == nil {
		d.liveViolations = append([]service.Violation{}, d.Remote.Validate(d.Remote.Live)...)
	}
	return slices.ContainsFunc(d.liveViolations, func(old service.Violation) bool {
		return old.Member == v.Member && slices.Equal(old.SchemaPath, v.SchemaPath)
	})
}

func (d *diagnosis) isUnchanged(pointer jsonv.Path) bool {
	return sameAt(d.Remote.Live, d.Remote.Written(), pointer)
}

// isPlanned reports whether the config gives the whole value, so that AWS added nothing to it.
func (d *diagnosis) isPlanned(pointer jsonv.Path) bool {
	return sameAt(d.AWSCC.Desired(d.Config.Value), d.Remote.Written(), pointer)
}

func sameAt(a, b any, pointer jsonv.Path) bool {
	first, _ := jsonv.Get(a, pointer)
	second, _ := jsonv.Get(b, pointer)
	return jsonv.Equal(first, second)
}

// refused starts the finding for a violation.
func (d *diagnosis) refused(v service.Violation) Finding {
	f := Finding{Severity: d.refusal(), Certainty: report.Modelled, Place: d.modelPlace(d.Remote.Written(), v.Subject(), v.Step)}
	if !v.Refuses {
		f.Severity = report.SeverityWarning
	}
	d.pointAt(&f.Place, v.SchemaPath)
	return f
}

// name is what the user calls the value that a finding is about.
func name(f Finding) string {
	if f.Place.Pointer == "" {
		return "The resource"
	}
	return "`" + f.Place.Pointer + "`"
}
