package engine

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"strings"
	"sync"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// cloudSchema is a resource schema and all that is derived from it alone.
type cloudSchema struct {
	text      string
	checksum  uint32
	resource  *cfn.Resource
	service   *service.Service
	providers map[string]*provider
}

// provider is a resource type in one range of releases, or the reason why that range lacks it.
type provider struct {
	resource *awscc.Resource
	failure  *awscc.Failure
	printed  func() json.RawMessage
}

// mostCachedBytes bounds the text of the schemas that an engine keeps.
const mostCachedBytes = 4 << 20

// cloudSchema returns the scenario's own schema, or else the catalog's for the type.
func (e *Engine) cloudSchema(s scenario.Scenario, resourceType string) (*cloudSchema, *report.SchemaSource, *source.Problem) {
	text, from := string(s.Schema), &report.SchemaSource{Note: "The schema that this scenario brings."}
	if text == "" {
		entry, problem := e.catalog.Lookup(s.Catalog, resourceType)
		if problem != nil {
			return nil, nil, problem
		}
		if entry.Text == "" {
			return nil, nil, e.unknownType(resourceType)
		}
		text = entry.Text
		from = &report.SchemaSource{Catalog: entry.Version, Note: fmt.Sprintf("From the catalog; this release may have had another. The catalog holds %s.", entry.Origin)}
		if s.Catalog != "" && s.Catalog != entry.Version {
			from.Note += fmt.Sprintf(" The scenario asks for the catalog `%.40s`, which is missing here or lacks the type.", s.Catalog)
		}
	}
	if cached := e.schemas[text]; cached != nil {
		return cached, from, nil
	}
	resource, problem := cfn.Parse(source.New("schema", text))
	if problem != nil {
		return nil, nil, problem
	}
	size := len(text)
	for cached := range e.schemas {
		size += len(cached)
	}
	if size > mostCachedBytes {
		clear(e.schemas)
	}
	e.schemas[text] = &cloudSchema{
		text: text, checksum: crc32.ChecksumIEEE([]byte(text)),
		resource: resource, service: service.New(resource), providers: map[string]*provider{},
	}
	return e.schemas[text], from, nil
}

// provider generates the type for a release: as the provider would or, if lenient, without the
// properties whose shape stops that.
func (c *cloudSchema) provider(release awscc.Release, lenient bool) *provider {
	key, generate := release.From, awscc.Generate
	if lenient {
		key, generate = key+" lenient", awscc.GenerateRest
	}
	if c.providers[key] == nil {
		p := &provider{}
		p.resource, p.failure = generate(c.resource, release.Behavior)
		p.printed = sync.OnceValue(func() json.RawMessage { return schema.Marshal(p.resource.Schema) })
		c.providers[key] = p
	}
	return c.providers[key]
}

func (e *Engine) unknownType(resourceType string) *source.Problem {
	problem := &source.Problem{
		Message:    fmt.Sprintf("The catalog has no resource type `%s`.", resourceType),
		Suggestion: "If the type is new, give its schema: `aws cloudformation describe-type --type RESOURCE --type-name AWS::Service::Name --query Schema --output text`.",
	}
	if near := e.catalog.Nearest(resourceType); strings.Contains(resourceType, "::") && near != "" {
		problem.Suggestion = fmt.Sprintf("Did you mean `%s`?", near)
	} else if near != "" {
		problem.Suggestion = fmt.Sprintf("Did you mean `%s`?", awscc.TypeName(near))
	}
	return problem
}
