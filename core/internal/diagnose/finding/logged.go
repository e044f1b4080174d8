package finding

import (
	"strings"

	"github.com/ccplay/ccplay/core/internal/report"
)

// LogDiffers warns that ccplay's request is not the one that a real run sent.
func LogDiffers(check *report.LoggedCheck, stage string, remedies ...report.Remedy) report.Finding {
	return report.Finding{
		Code: "log-differs", Severity: report.SeverityWarning, Certainty: report.Exact, Place: report.Place{Stage: stage},
		Title:      "ccplay's request differs from the logged one",
		Cause:      "The release, schema, state or config here is not the real run's, or a placeholder stands for a real value.",
		Fix:        "Import the real run's plan (`terraform show -json`), and fetch the schema that its release shipped with.",
		Comparison: check.Comparison, Remedies: remedies,
	}
}

// Unconfirmed is for a logged error that the run does not reproduce. codes are its likely causes.
func Unconfirmed(codes []string, advice string) report.Finding {
	f := report.Finding{
		Code: "unconfirmed-error", Severity: report.SeverityWarning, Certainty: report.Unknown, Fix: advice,
		Title: "The logged error is not reproduced here",
		Cause: "It matches no cause that ccplay knows, so it may come from the service's own handler.",
	}
	if len(codes) > 0 {
		f.Title = "The logged error looks like `" + strings.Join(codes, "` or `") + "`"
		f.Cause = "Its wording fits, but the scenario does not reproduce it yet."
	}
	return f
}

// IsAboutLog reports whether a finding says how well the scenario fits a real run. Changing the
// scenario until such a finding goes would fix nothing.
func IsAboutLog(f report.Finding) bool {
	return f.Code == "log-differs" || f.Code == "unconfirmed-error"
}
