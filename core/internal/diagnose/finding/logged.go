package finding

import (
	"strings"

	"github.com/ccplay/ccplay/core/internal/report"
)

// DiffersFromLog warns that ccplay's request is not the one that a real run sent.
func DiffersFromLog(check *report.LoggedCheck, stage string, remedies ...report.Remedy) Finding {
	return Finding{
		Code: LogDiffers, Severity: report.SeverityWarning, Certainty: report.Exact, Place: report.Place{Stage: stage},
		Title:      "ccplay's request differs from the logged one",
		Cause:      "The release, schema, state or config here is not the real run's, or a placeholder stands for a real value.",
		Fix:        "Import the real run's plan (`terraform show -json`), and fetch the schema that its release shipped with.",
		Comparison: check.Comparison, Remedies: remedies,
	}
}

// Unconfirmed is for a logged error that the run does not reproduce. codes are its likely causes.
func Unconfirmed(codes []string, advice string) Finding {
	f := Finding{
		Code: UnconfirmedError, Severity: report.SeverityWarning, Certainty: report.Unknown, Fix: advice,
		Title: "The logged error is not reproduced here",
		Cause: "It matches no cause that ccplay knows, so it may come from the service's own handler.",
	}
	if len(codes) > 0 {
		f.Title = "The logged error looks like `" + strings.Join(codes, "` or `") + "`"
		f.Cause = "Its wording fits, but the scenario does not reproduce it yet."
	}
	return f
}
