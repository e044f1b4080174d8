// Package core runs ccplay's scenarios: it plans a Terraform resource, works out what the awscc
// provider would send to Cloud Control, applies that, and says what goes wrong and why.
//
// docs/scenario.md describes the scenario and the report.
package core

import (
	"encoding/json"
	"sync"

	"github.com/ccplay/ccplay/core/internal/aws/catalog"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// Core keeps the schemas that it has read. It is safe for concurrent use.
type Core struct {
	turn   sync.Mutex
	engine *engine.Engine
}

// New returns a Core. readCatalog reads a file of a built catalog, such as dist/catalog, by its
// path there. It is called only for a scenario that has no schema of its own.
func New(readCatalog func(name string) ([]byte, error)) *Core {
	return &Core{engine: engine.New(catalog.New(readCatalog))}
}

// Run takes a scenario and returns its report, both as JSON. Input that cannot be used gives a
// report with problems.
func (c *Core) Run(scenarioJSON []byte) []byte {
	s, problem := scenario.Parse(scenarioJSON)
	if problem != nil {
		return encode(engine.Unusable(*problem).Report)
	}
	c.turn.Lock()
	defer c.turn.Unlock()
	return encode(c.engine.Run(s, engine.Options{Full: true}).Report)
}

// Handle answers one request of the page. The messages are private to the page of the same build,
// so other programs use Run.
func (c *Core) Handle(request []byte, files ...[]byte) []byte {
	var parsed protocol.Request
	if err := json.Unmarshal(request, &parsed); err != nil {
		return encode(protocol.Response{Problem: &source.Problem{Message: "The request cannot be read: " + err.Error() + "."}})
	}
	c.turn.Lock()
	defer c.turn.Unlock()
	return encode(page.Handle(c.engine, parsed, files))
}

func encode(v any) []byte {
	text, err := json.Marshal(v)
	if err != nil {
		panic("core: a report holds what is not JSON: " + err.Error())
	}
	return text
}
