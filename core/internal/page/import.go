//go:build !nosdk

package page

import (
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/diagnose/anyclient"
	"github.com/ccplay/ccplay/core/internal/diagnose/anyprovider"
	"github.com/ccplay/ccplay/core/internal/diagnose/symptom"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/importer"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

func importFiles(e *engine.Engine, request protocol.Request, files [][]byte) (response protocol.Response) {
	named := make([]importer.File, min(len(files), len(request.Files)))
	for i := range named {
		named[i] = importer.File{Name: request.Files[i], Data: files[i]}
	}
	response.Import, response.Problem = Import(e, named, request.Scenario, request.Text)
	return response
}

// Import brings a user's files into a scenario, and works back from the error or the plan among them.
func Import(e *engine.Engine, files []importer.File, into scenario.Scenario, resource string) (*protocol.Import, *source.Problem) {
	result, problem := importer.Import(files, anyclient.Forget(anyprovider.Forget(into)), resource, importer.Env{
		Schema: e.Schema,
		CloudTypes: func() []string {
			newest, _ := awscc.FindRelease("") // Only a version that is given can be wrong.
			return e.Catalog().Types(newest.Tag())
		},
		Explain: func(s scenario.Scenario, resourceType string) (scenario.Scenario, []string) {
			switch planned := s.HasConfig() || s.LoggedPlan != ""; {
			case s.SDK != "", s.ProviderSchema != "" && !awscc.IsType(resourceType),
				anyprovider.Recognises(s.LoggedError) && (!planned || !awscc.IsType(resourceType)):
				return anyprovider.Explain(e, s)
			case planned, symptom.Read(s.LoggedError).IsOfRefresh():
				return e.Explain(s), nil
			}
			return anyclient.Explain(e, s), nil
		},
	})
	if result != nil {
		result.Scenario = result.Scenario.Readable()
	}
	return result, problem
}
