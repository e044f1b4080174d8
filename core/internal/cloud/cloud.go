// Package cloud is the model of Cloud Control as a service that keeps resources, for real clients to
// call. The engine judges every write, so a refusal is worded as the page words it.
package cloud

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/ccplay/ccplay/core/internal/aws/catalog"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// Everything is in memory, so all of it has a limit.
const (
	maxResources   = 10_000
	maxModelBytes  = 1 << 20
	maxStoredBytes = 64 << 20
	maxRequests    = 10_000
)

// Options say what a Cloud is like.
type Options struct {
	// Release is the awscc version whose schemas the catalog gives.
	Release string
	// Shuffle, if set, is the seed for the order in which unordered arrays are held.
	Shuffle *uint64
	// Log is told of each write, one at a time.
	Log func(Write)
}

// Write is the outcome of a create, update or delete.
type Write struct {
	Operation, Type, Identifier string
	Verdict                     report.Verdict
	// Scenario repeats the write. It is zero where there is nothing to step through.
	Scenario scenario.Scenario
}

// Cloud is safe for concurrent use.
type Cloud struct {
	options Options

	mutex  sync.Mutex
	engine *engine.Engine
	// own holds the user's schemas, and types those that have been used, by type name.
	own   map[string]scenario.Doc
	types map[string]*resourceType
	// requests holds the latest, oldest first.
	requests               []*request
	serial                 int
	resources, storedBytes int
}

// New returns a Cloud with no resources.
func New(c *catalog.Catalog, o Options) *Cloud {
	return &Cloud{options: o, engine: engine.New(c), own: map[string]scenario.Doc{}, types: map[string]*resourceType{}}
}

// Register adds a resource schema, in place of the catalog's for its type. It comes before any Call.
func (c *Cloud) Register(schema scenario.Doc) *source.Problem {
	r := c.load(scenario.Scenario{Release: c.options.Release, Schema: schema})
	if len(r.Problems) > 0 {
		return &r.Problems[0]
	}
	c.own[r.CloudType] = schema
	return nil
}

// Error is an exception, which the protocol sends with status 400.
type Error struct {
	Exception string `json:"__type"`
	Message   string `json:"Message"`
}

func exception(name, format string, args ...any) *Error {
	return &Error{name + "Exception", fmt.Sprintf(format, args...)}
}

// input has the members of every operation's request.
type input struct {
	TypeName, Identifier, ClientToken, RequestToken string
	DesiredState, PatchDocument, ResourceModel      string
	NextToken                                       string
	MaxResults                                      *int
	ResourceRequestStatusFilter                     struct{ Operations, OperationStatuses []string }
}

// Call answers one operation of the API, such as CreateResource. The answer is to be sent as JSON.
func (c *Cloud) Call(operation string, body []byte) (any, *Error) {
	answer, known := map[string]func(input) (any, *Error){
		"CreateResource":           c.writer("CREATE", c.create),
		"UpdateResource":           c.writer("UPDATE", c.update),
		"DeleteResource":           c.writer("DELETE", c.delete),
		"GetResource":              c.get,
		"ListResources":            c.list,
		"GetResourceRequestStatus": c.status,
		"ListResourceRequests":     c.listRequests,
		"CancelResourceRequest":    c.cancel,
	}[operation]
	if !known {
		return nil, exception("UnknownOperation", "ccplay models Cloud Control only, which has no operation %.100q.", operation)
	}
	var in input
	if err := json.Unmarshal(body, &in); err != nil {
		return nil, exception("Serialization", "The request cannot be read: %v.", err)
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return answer(in)
}

// require refuses a member that is missing, or longer than the API allows.
func require(name, value string, most int) *Error {
	if size := len([]rune(value)); size == 0 || size > most {
		return exception("Validation", "%s must have 1 to %d characters, and has %d", name, most, size)
	}
	return nil
}

// page returns the items after those that a request's token covers, and the token for the rest. key must
// grow along the items, so that a token holds while they come and go.
func page[T any](in input, items []T, key func(T) string) (part []T, next string, failure *Error) {
	const mostResults = 100
	size := mostResults
	if in.MaxResults != nil {
		if size = *in.MaxResults; size < 1 || size > mostResults {
			return nil, "", exception("Validation", "MaxResults must be from 1 to %d", mostResults)
		}
	}
	after, err := hex.DecodeString(in.NextToken)
	if err != nil {
		return nil, "", exception("Validation", "NextToken is not one that was given out")
	}
	for len(items) > 0 && key(items[0]) <= string(after) {
		items = items[1:]
	}
	if len(items) > size {
		items, next = items[:size], hex.EncodeToString([]byte(key(items[size-1])))
	}
	return append([]T{}, items...), next, nil
}
