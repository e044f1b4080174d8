// Package share prepares a scenario for other people: it redacts and minimises it, and writes it
// as Markdown or as an example folder.
package share

import (
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Env runs scenarios, and describes the resource of the one at hand. Schema and Cloud may be nil.
type Env struct {
	Run    func(scenario.Scenario) *report.Report
	Schema *schema.Object
	Cloud  *cfn.Resource
}

// decode evaluates the resource that r ran in one of the HCL fields, or else the first of its type.
// It returns nil if there is none.
func (env Env) decode(text string, r *report.Report) *config.Decoded {
	file, _ := config.Parse(source.New("", text))
	if file == nil || env.Schema == nil {
		return nil
	}
	for _, address := range []string{r.Resource, ""} {
		if resource, _, _ := file.Select(address, func(t string) bool { return t == r.ResourceType }); resource != nil {
			return resource.Decode(env.Schema)
		}
	}
	return nil
}

// missingFrom lists the names in a that b lacks, as code.
func missingFrom(a, b []string) string {
	var names []string
	for _, name := range a {
		if !slices.Contains(b, name) {
			names = append(names, "`"+name+"`")
		}
	}
	return strings.Join(names, ", ")
}
