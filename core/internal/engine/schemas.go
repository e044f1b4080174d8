package engine

import (
	"encoding/json"
	"hash/crc32"
	"sync"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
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

// cloudSchema reads a resource schema, once.
func (e *Engine) cloudSchema(text string) (*cloudSchema, *source.Problem) {
	if cached := e.schemas[text]; cached != nil {
		return cached, nil
	}
	resource, problem := cfn.Parse(source.New("schema", text))
	if problem != nil {
		return nil, problem
	}
	if e.schemaBytes += len(text); e.schemaBytes > mostCachedBytes {
		clear(e.schemas)
		e.schemaBytes = len(text)
	}
	e.schemas[text] = &cloudSchema{
		text: text, checksum: crc32.ChecksumIEEE([]byte(text)),
		resource: resource, service: service.New(resource), providers: map[string]*provider{},
	}
	return e.schemas[text], nil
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
