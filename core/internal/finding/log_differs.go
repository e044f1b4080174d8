package finding

import "github.com/ccplay/ccplay/core/internal/report"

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
