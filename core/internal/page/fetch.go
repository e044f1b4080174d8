package page

import (
	"fmt"
	"slices"

	"github.com/ccplay/ccplay/core/internal/aws/catalog"
	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// locate says what to download so that a scenario runs on its release's own schemas. At first that is
// the release's listing. Given the listing, it is the schema of each type that the catalog lacks.
func locate(e *engine.Engine, s scenario.Scenario, files [][]byte) ([]protocol.Download, *source.Problem) {
	sub, problems := e.Subject(s)
	if sub.Release == nil || sub.Type == "" {
		if len(problems) > 0 {
			return nil, &problems[0]
		}
		return nil, nil
	}
	tag, types := sub.Release.Tag(), []string{sub.Type}
	for _, other := range sub.Choices {
		if !slices.Contains(types, other.Type) && awscc.IsType(other.Type) {
			types = append(types, other.Type)
		}
	}
	if types = slices.DeleteFunc(types, func(t string) bool { return !e.Catalog().Lacks(tag, t) }); len(types) == 0 {
		return nil, nil
	}
	if len(files) == 0 {
		return []protocol.Download{{URL: catalog.URL(tag, catalog.ListingPath)}}, nil
	}
	listing, err := catalog.ReadListing(files[0])
	if err != nil {
		return nil, &source.Problem{Message: "The answer is not the release's list of types."}
	}
	downloads := make([]protocol.Download, len(types))
	for i, resourceType := range types {
		downloads[i] = protocol.Download{File: catalog.FetchedFile(tag, resourceType, catalog.Absent)}
		for cloudType, presence := range listing {
			if catalog.IsType(cloudType, resourceType) {
				downloads[i] = protocol.Download{
					URL: catalog.URL(tag, catalog.SchemaPath(cloudType)), File: catalog.FetchedFile(tag, cloudType, presence), Type: cloudType,
				}
			}
		}
	}
	return downloads, nil
}

// vet refuses a download that is not the schema of a type.
func vet(cloudType string, files [][]byte) *source.Problem {
	s, problem := scenario.Scenario{Schema: scenario.Doc(slices.Concat(files...))}.Clean()
	if problem == nil {
		if resource, problem := cfn.Parse(source.New("schema", string(s.Schema))); problem == nil && resource.TypeName == cloudType {
			return nil
		}
	}
	return &source.Problem{Message: fmt.Sprintf("The answer is not the schema of `%s`.", cloudType)}
}
