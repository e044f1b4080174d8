package cloud_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/cloud"
	"github.com/ccplay/ccplay/core/internal/dev/fixture"
)

var widget = fixture.Widget(`"Zone": {"type": "string"}, "Id": {"type": "string", "pattern": "^w-[0-9a-f]{8}$"}, "Note": {"type": "string"},
	"Endpoint": {"type": "object", "properties": {"Port": {"type": "integer"}}},
	"Steps": {"type": "array", "items": {"type": "integer"}},
	"Peers": {"type": "array", "insertionOrder": false, "items": {"type": "integer"}},
	"Rules": {"type": "array", "items": {"type": "object", "properties": {"Token": {"type": "string"}, "RuleId": {"type": "string"}}}}`,
	`, "required": ["Zone"], "primaryIdentifier": ["/properties/Zone", "/properties/Id"], "writeOnlyProperties": ["/properties/Rules/*/Token"],
	"readOnlyProperties": ["/properties/Id", "/properties/Endpoint", "/properties/Rules/*/RuleId"],
	"handlers": {"create": {}, "read": {}, "update": {}, "delete": {}}`)

const first = "z|w-aaaaaaaa"

type client struct {
	*testing.T
	cloud *cloud.Cloud
}

func start(t *testing.T, shuffle *uint64) client {
	c := cloud.New(fixture.Catalog, cloud.Options{Shuffle: shuffle, Log: func(cloud.Write) {}})
	if problem := c.Register(widget); problem != nil {
		t.Fatal(problem)
	}
	return client{t, c}
}

// call takes a request's members as names and values, and returns the answer or the exception.
func (c client) call(operation string, members ...string) any {
	request := map[string]string{"TypeName": "AWS::Test::Widget"}
	for i := 0; i < len(members); i += 2 {
		request[members[i]] = members[i+1]
	}
	body, _ := json.Marshal(request)
	answer, failure := c.cloud.Call(operation, body)
	if failure != nil {
		answer = failure
	}
	text, _ := json.Marshal(answer)
	v, _ := jsonv.Decode(string(text))
	return v
}

func at(v any, pointer string) string {
	v, _ = jsonv.Get(v, jsonv.ParsePath(pointer))
	text, _ := v.(string)
	return text
}

// outcome is a write's exception, or else its last status and error code.
func (c client) outcome(operation string, members ...string) string {
	answer := c.call(operation, members...)
	if exception := at(answer, "/__type"); exception != "" {
		return exception
	}
	status := c.call("GetResourceRequestStatus", "RequestToken", at(answer, "/ProgressEvent/RequestToken"))
	return strings.TrimSpace(at(status, "/ProgressEvent/OperationStatus") + " " + at(status, "/ProgressEvent/ErrorCode"))
}

func (c client) read(identifier string) string {
	return at(c.call("GetResource", "Identifier", identifier), "/ResourceDescription/Properties")
}

func (c client) expect(got, want string) {
	c.Helper()
	if got != want {
		c.Errorf("got %s, want %s", got, want)
	}
}

func TestFillsInAndHides(t *testing.T) {
	c := start(t, nil)
	answer := c.call("CreateResource", "DesiredState", `{"Zone": "z", "Id": "mine", "Rules": [{"Token": "secret"}, {}]}`)
	const want = `{"Endpoint":{"Port":1},"Id":"w-aaaaaaaa","Rules":[{"RuleId":"ruleid-b"},{"RuleId":"ruleid-c"}],"Zone":"z"}`
	c.expect(at(answer, "/ProgressEvent/ResourceModel"), want)
	c.expect(c.read(first), want)
	c.expect(c.read(`{"Zone": "z", "Id": "w-aaaaaaaa"}`), want)
	seen := map[string]bool{first: true}
	for range 40 {
		identifier := at(c.call("CreateResource", "DesiredState", `{"Zone": "z"}`), "/ProgressEvent/Identifier")
		if seen[identifier] || c.read(identifier) == "" {
			t.Fatalf("%q is taken or cannot be read", identifier)
		}
		seen[identifier] = true
	}
}

func TestOutcomes(t *testing.T) {
	c := start(t, nil)
	c.call("CreateResource", "DesiredState", `{"Zone": "z"}`)
	before := c.read(first)
	for _, desired := range []string{``, `null`, `[]`, `{`, `{}`, `{"Zone": "` + strings.Repeat("z", 300_000) + `"}`} {
		c.expect(c.outcome("CreateResource", "DesiredState", desired), "ValidationException")
	}
	for patch, want := range map[string]string{
		``: "ValidationException", `null`: "ValidationException", `{}`: "ValidationException", `[]`: "PENDING",
		`[{"op": "replace", "path": "", "value": 1}]`:                                     "ValidationException",
		`[{"op": "add", "path": "/Note", "value": "n"}, {"op": "remove", "path": "/Id"}]`: "ValidationException",
	} {
		c.expect(c.outcome("UpdateResource", "Identifier", first, "PatchDocument", patch), want)
	}
	c.expect(c.read(first), before)
	c.expect(c.outcome("UpdateResource", "Identifier", "z|gone", "PatchDocument", "[]"), "ResourceNotFoundException")
	c.expect(c.outcome("DeleteResource", "Identifier", "z|gone"), "FAILED NotFound")
	c.expect(c.outcome("ListResources"), "UnsupportedActionException")
	c.expect(c.outcome("GetResource", "TypeName", "aws::sns::topic", "Identifier", "a"), "TypeNotFoundException")
	c.expect(c.outcome("GetResourceRequestStatus", "RequestToken", "none"), "RequestTokenNotFoundException")

	token := at(c.call("UpdateResource", "Identifier", first, "PatchDocument", "[]"), "/ProgressEvent/RequestToken")
	c.expect(c.outcome("CancelResourceRequest", "RequestToken", token), "CANCEL_COMPLETE")
}

func TestARetryWritesOnce(t *testing.T) {
	c := start(t, nil)
	c.call("CreateResource", "DesiredState", `{"Zone": "z", "Steps": []}`)
	for _, step := range []struct{ value, want string }{{"1", "SUCCESS"}, {"1", "SUCCESS"}, {"2", "ClientTokenConflictException"}} {
		patch := `[{"op": "add", "path": "/Steps/-", "value": ` + step.value + `}]`
		c.expect(c.outcome("UpdateResource", "ClientToken", "t", "Identifier", first, "PatchDocument", patch), step.want)
	}
	if !strings.Contains(c.read(first), `"Steps":[1]`) {
		t.Error(c.read(first))
	}
}

func TestAResourceCannotGrowWithoutBound(t *testing.T) {
	c := start(t, nil)
	c.call("CreateResource", "DesiredState", `{"Zone": "z"}`)
	last := ""
	for i := range 5 {
		last = c.outcome("UpdateResource", "Identifier", first, "PatchDocument", fmt.Sprintf(`[{"op": "add", "path": "/Extra%d", "value": "%s"}]`, i, strings.Repeat("x", 250_000)))
	}
	c.expect(last, "ServiceLimitExceededException")
}

func TestShuffle(t *testing.T) {
	orders := map[string]bool{}
	for seed := range uint64(8) {
		var held []string
		for range 2 {
			c := start(t, &seed)
			c.call("CreateResource", "DesiredState", `{"Zone": "z", "Steps": [1, 2, 3, 4], "Peers": [1, 2, 3, 4]}`)
			held = append(held, c.read(first))
			c.expect(c.outcome("UpdateResource", "Identifier", first, "PatchDocument", `[{"op": "add", "path": "/Zone", "value": "z"}]`), "SUCCESS")
			c.expect(c.read(first), held[0])
		}
		if orders[held[0]] = true; !strings.Contains(held[0], `"Steps":[1,2,3,4]`) || strings.Contains(held[0], `"Peers":[1`) {
			t.Errorf("seed %d gives %s", seed, held[0])
		}
	}
	if len(orders) < 2 {
		t.Error("every seed gives the same order")
	}
}
