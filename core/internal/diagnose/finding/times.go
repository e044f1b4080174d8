package finding

import (
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/diagnose/symptom"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Times lists the attributes that a read can make unreadable as times. Only the top level is checked.
func Times(t *trace.Trace) []*schema.Attribute {
	return slices.DeleteFunc(slices.Clone(t.Schema.Attributes), func(a *schema.Attribute) bool {
		path := jsonv.Path{a.Property}
		return t.Remote.Schema.At(path).Keyword("format") != "date-time" || t.Remote.Schema.WriteOnly.Covers(path)
	})
}

// UnlessAnotherTime names the other times beside the one that is assumed to be unreadable, since the
// error does not say which is.
func UnlessAnotherTime(t *trace.Trace, found []Finding) {
	i := slices.IndexFunc(found, func(f Finding) bool { return f.Code == ProviderError })
	if i < 0 || t.Evidence.Error == nil || len(t.Evidence.Error.Of(symptom.Time)) == 0 {
		return
	}
	var others []string
	for _, a := range Times(t) {
		if a.Name != found[i].Place.Attribute && len(others) < mostRows {
			others = append(others, prose.Code(a.Name))
		}
	}
	if others != nil {
		found[i].Cause += " The error does not name the attribute, and the type has other times: " + strings.Join(others, ", ") + "."
	}
}
