package importer

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/diagnose/symptom"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform"
)

// lacksType reports whether a scenario has a request or its error, and nothing that says for which type.
func lacksType(s scenario.Scenario) bool {
	return !s.HasConfig() && s.Type == "" && s.Schema == "" && s.ProviderSchema == "" && s.LoggedPlan == "" &&
		(s.LoggedError != "" || s.LoggedDesiredState != "" || s.Live != "" && s.Patch == "" && s.LoggedPatch == "")
}

// adviseOn says what else would complete a scenario. unexplained is the search's own advice.
func (e *evidence) adviseOn(s scenario.Scenario, r *resource, anyDeclared bool, unexplained []string) {
	for _, f := range s.Fields() {
		if strings.ContainsRune(*f.Text, utf8.RuneError) {
			e.advise(prose.Code(f.Name) + " has a letter that was lost on the way, since its text was not UTF-8.")
		}
	}
	for _, file := range e.referred {
		if !isFilled(&s, file.field) || isAssumed(s, file.field) {
			e.advise("The command sends " + prose.Code(file.name) + ". Add that file.")
		}
	}
	for _, text := range unexplained {
		e.advise(text)
	}
	switch {
	case lacksType(s) && s.LoggedError == "" && s.Live != "":
		e.advise("This is taken for a live model, which needs HCL or a patch. To check it as a desired state, give its resource type.")
	case lacksType(s):
		e.advise("Nothing says which resource type this is about. Give the type, or add the HCL or the command.")
	case s.Client != "":
		if s.Patch+s.LoggedPatch != "" && (s.Live == "" || isAssumed(s, fieldLive)) {
			e.advise("To run this on the real resource, add " + e.getResource(r) + ".")
		}
	case s.Assumed == "" || s.SDK == "":
		e.adviseOnTerraform(s, r, anyDeclared)
	}
}

func isAssumed(s scenario.Scenario, field string) bool {
	return slices.ContainsFunc(s.Assumptions(), func(g scenario.Guess) bool { return g.Input == field })
}

const pastePlan = "`terraform show -json` of the plan"

func (e *evidence) adviseOnTerraform(s scenario.Scenario, r *resource, anyDeclared bool) {
	sent := s.LoggedPatch != "" || s.LoggedDesiredState != ""
	prior := s.State != "" || s.Before != "" || len(s.BeforeFiles) > 0
	other := r.kind != "" && !awscc.IsType(r.kind)
	failure := symptom.Read(s.LoggedError)
	lacksPast := !prior && s.Live == "" && failure.Operation != terraform.ActionCreate
	if s.LoggedError != "" && !sent && s.Assumed == "" && (!s.HasConfig() || lacksPast) && !other {
		meaning, paste := failure.Meaning()
		e.advise(meaning + " " + paste)
		return
	}
	hasPatch := s.LoggedPatch != "" || s.Patch != ""
	switch {
	case !s.HasConfig() && hasPatch && s.Live == "":
		e.advise("To step through the patch, paste the live model: " + e.getResource(r) + ".")
	case !s.HasConfig() && sent:
		e.advise("Paste the resource's HCL, or " + pastePlan + ", to see why the provider sent this.")
	case !s.HasConfig() && (s.Live != "" || prior || s.LoggedPlan != ""):
		e.advise("Paste the resource's HCL, or " + pastePlan + ", to run it.")
	case s.HasConfig() && s.State != "" && s.Live == "" && s.Assumed == "" && awscc.IsType(r.kind):
		e.advise("The live model is derived from the state. AWS may hold its lists in another order: to be sure, paste " + e.getResource(r) + ".")
	}
	if s.HasConfig() && r.block == "" && r.address == "" && r.kind != "" && anyDeclared && len(r.sightings) > 0 {
		e.advise("The files do not say which block of the HCL is " + prose.Code(r.label) + ". Pick it, or add " + pastePlan + ".")
	}
	switch {
	case other && s.ProviderSchema == "":
		e.advise(prose.Code(r.kind) + " is not an awscc type. Paste the output of `terraform providers schema -json` to run it.")
	case !other && s.SDK == "" && s.Release == "" && (s.HasConfig() || sent) && e.base == nil:
		e.advise("The files do not name the awscc release, so the newest runs. Pick yours, or add `.terraform.lock.hcl`.")
	}
}

// getResource names the command that prints the live model.
func (e *evidence) getResource(r *resource) string {
	identifier := "IDENTIFIER"
	if r.identifier != "" && !strings.ContainsAny(r.identifier, "'`\n") {
		identifier = "'" + r.identifier + "'"
	}
	cloudType := r.cloudType
	if cloudType == "" {
		newest, _ := awscc.FindRelease("")
		types := e.env.cloudTypes()
		if i := slices.IndexFunc(types, func(t string) bool { return newest.TypeName(t) == r.kind }); i >= 0 {
			cloudType = types[i]
		}
	}
	if strings.ContainsFunc(cloudType, func(c rune) bool { return c != ':' && !isAlphanumeric(c) }) {
		cloudType = ""
	}
	return "the output of `aws cloudcontrol get-resource --type-name " + cmp.Or(cloudType, "TYPE") + " --identifier " + identifier + "`"
}

func isAlphanumeric(c rune) bool {
	return c >= '0' && c <= '9' || c >= 'A' && c <= 'Z' || c >= 'a' && c <= 'z'
}
