//go:build !nosdk

package legacysdk

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/providerschema"
)

type hashes struct {
	Serialized []string
	Hashes     []int
	Kept       int
}

// direct builds the Go value that the vectors passed straight to the hash function.
func direct(v, element any) any {
	field, _ := element.(*sdk.Schema)
	switch v := v.(type) {
	case float64:
		if field.Type == sdk.TypeInt {
			return int(v)
		}
	case []any:
		for i := range v {
			v[i] = direct(v[i], field.Elem)
		}
		if set, ok := field.ZeroValue().(*sdk.Set); ok {
			return sdk.NewSet(set.F, v)
		}
	case map[string]any:
		for key, member := range v {
			if body, ok := element.(*sdk.Resource); ok {
				v[key] = direct(member, body.Schema[key])
			} else {
				v[key] = direct(member, field.Elem)
			}
		}
	}
	return v
}

func TestRecordedSetHashes(t *testing.T) {
	data, err := os.ReadFile("testdata/set-hash.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	count := 0
	for line := range bytes.Lines(data) {
		var vector struct {
			Name, SDK string
			Block     json.RawMessage
			Behaviors map[string]json.RawMessage
			Elements  []any
			Want      hashes
		}
		if err := json.Unmarshal(line, &vector); err != nil {
			t.Fatal(err)
		}
		count++
		t.Run(vector.Name, func(t *testing.T) {
			file, problem := providerschema.Parse(`{"block_types": {"set": {"nesting_mode": "set", "block": ` + string(vector.Block) + `}}}`)
			if problem != nil {
				t.Fatal(problem)
			}
			behaviors := map[string]json.RawMessage{}
			for name, behavior := range vector.Behaviors {
				behaviors["set."+name] = behavior
			}
			resource, problem := file.Resource("", string(must(json.Marshal(behaviors))), true)
			if problem != nil {
				t.Fatal(problem)
			}
			v := version{v1: vector.SDK == scenario.SDKv1}
			field := v.attribute(resource.Object.Get("set"))
			set, _ := field.ZeroValue().(*sdk.Set)
			var got hashes
			for _, element := range vector.Elements {
				element = direct(element, field.Elem)
				set.Add(element)
				got = hashes{append(got.Serialized, v.serializer(field, nil)(element)), append(got.Hashes, set.F(element)), set.Len()}
			}
			if diff := cmp.Diff(vector.Want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
	if count != 123 {
		t.Errorf("read %d vectors, want 123", count)
	}
}
