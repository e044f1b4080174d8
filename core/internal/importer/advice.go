package importer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// adviseOn says what else would complete a scenario.
func (e *evidence) adviseOn(s scenario.Scenario, r *resource, anyDeclared bool) {
	sent := s.LoggedPatch != "" || s.LoggedDesiredState != ""
	prior := s.State != "" || s.Before != ""
	if s.LoggedError != "" && !sent && (s.Config == "" || !prior && s.Live == "") {
		_, advice := MatchError(s.LoggedError)
		e.advise(advice)
		return
	}
	hasPatch := s.LoggedPatch != "" || s.Patch != ""
	switch {
	case s.Config == "" && hasPatch && s.Live == "":
		e.advise("To step through the patch, paste the live model: " + getResource(r) + ".")
	case s.Config == "" && sent:
		e.advise("Paste the resource's HCL, or " + pastePlan + ", to see why the provider sent this.")
	case s.Config == "" && (s.Live != "" || prior):
		e.advise("Paste the resource's HCL, or " + pastePlan + ", to run it.")
	case s.Config != "" && s.State != "" && s.Live == "" && awscc.IsType(r.kind):
		e.advise("The live model is derived from the state. AWS may hold its lists in another order: to be sure, paste " + getResource(r) + ".")
	}
	if s.Config != "" && r.block == "" && r.address == "" && r.kind != "" && anyDeclared && len(r.sightings) > 0 {
		e.advise("The files do not say which block of the HCL is " + prose.Code(r.label) + ". Pick it, or add " + pastePlan + ".")
	}
	switch other := r.kind != "" && !awscc.IsType(r.kind); {
	case other && s.ProviderSchema == "":
		e.advise(prose.Code(r.kind) + " is not an awscc type. Paste the output of `terraform providers schema -json` to run it.")
	case slices.ContainsFunc(e.loose, func(p part) bool { return p.field == fieldProviderSchema }) && s.ProviderSchema != "":
		e.advise("A provider schema does not say which SDK the provider uses. This scenario runs it as " + prose.Code(s.SDK) + ".")
	case !other && s.SDK == "" && s.Release == "" && (s.Config != "" || sent) && e.base == nil:
		e.advise("The files do not name the awscc release, so the newest runs. Pick yours, or add `.terraform.lock.hcl`.")
	}
}

// getResource names the command that prints the live model.
func getResource(r *resource) string {
	identifier := "IDENTIFIER"
	if r.identifier != "" && !strings.ContainsAny(r.identifier, "'`\n") {
		identifier = "'" + r.identifier + "'"
	}
	cloudType := r.cloudType
	if strings.ContainsFunc(cloudType, func(c rune) bool { return c != ':' && !isAlphanumeric(c) }) {
		cloudType = ""
	}
	return "the output of `aws cloudcontrol get-resource --type-name " + cmp.Or(cloudType, "TYPE") + " --identifier " + identifier + "`"
}

func isAlphanumeric(c rune) bool {
	return c >= '0' && c <= '9' || c >= 'A' && c <= 'Z' || c >= 'a' && c <= 'z'
}
