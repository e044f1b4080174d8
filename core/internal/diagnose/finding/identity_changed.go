package finding

import (
	"fmt"
	"maps"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

func identityChanged(d *diagnosis) []Finding {
	e, stage, found := d.failure(awscc.IdentityChanged)
	if !found {
		return nil
	}
	stored, live := d.State, d.Remote.Live
	if stage == report.StageNext {
		stored, live = d.NewState, d.AWSCC.Model
	}
	was := values.At(stored, e.Path)
	now, _ := jsonv.Get(live, d.AWSCC.Pointer(e.Path))
	f := Finding{
		Severity: report.SeverityError, Certainty: report.Exact, Place: d.configPlace(e.Path, stage),
		Title: fmt.Sprintf("AWS returns the identifier %s in another form", quoted(e.Path)),
		Cause: fmt.Sprintf("The state has `%s` and AWS has `%s`. From %s the identifier is also the resource's identity, which a refresh may not change.",
			values.Brief(was), jsonv.Brief(now), identitySince()),
		Fix: "Write it as AWS does. For a resource that exists, also `terraform state rm` it and import it again; `ignore_changes` does not help, as the refresh comes first.",
	}
	f.Candidates = func() []report.Remedy {
		text := config.Expr(values.Infer(now))
		remedies := d.edit("Write `" + text + "`")(d.Config.Set(e.Path, text))
		if len(remedies) > 0 && stage != report.StageNext {
			// With a live model and no past, the run starts from an import.
			remedies[0].Label += ", and import the resource again"
			maps.Copy(remedies[0].Set, map[string]string{"state": "", "before": "", "live": jsonv.Pretty(live)})
		}
		return remedies
	}
	return []Finding{f}
}
