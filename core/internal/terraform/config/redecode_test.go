package config

import (
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

func TestDecodingUnderAnotherSchemaGivesWhatAFreshOneWould(t *testing.T) {
	object := func(members ...*schema.Attribute) *schema.Object { return schema.NewObject(members) }
	name := func() *schema.Attribute { return optional("name", cty.String) }
	tags := func(nesting schema.Nesting, members ...*schema.Attribute) *schema.Attribute {
		return nested("tags", nesting, append(members, optional("value", cty.String))...)
	}
	schemas := []*schema.Object{
		object(name(), tags(schema.List, required("key", cty.String))),
		object(name(), tags(schema.List, optional("key", cty.String)), optional("size", cty.Number)),
		object(name(), tags(schema.List, optional("key", cty.String)), required("size", cty.Number)),
		object(name(), tags(schema.List, optional("key", cty.Number))),
		object(name(), tags(schema.Set, optional("key", cty.String))),
		object(name(), tags(schema.List)),
		object(name(), block("tags", schema.List, 0, optional("key", cty.String))),
		object(optional("name", cty.Number)),
		object(required("name", cty.String)),
	}
	shared := 0
	for _, body := range []string{
		``, `name = "1"`, `name = null`, `name = other.x.id`, `size = 1`, `tags = [{ key = "1", value = "b" }]`, `tags = [{ value = "b" }]`,
		"tags {\nkey = \"a\"\n}", "name = \"1\"\nlifecycle {\nignore_changes = [tags]\n}",
	} {
		for i, first := range schemas {
			for j, second := range schemas {
				file, _ := Parse(source.New("config", resource(body)))
				r, _, _ := file.Select("", isThing)
				earlier, got := r.Decode(first), r.Decode(second)
				want, _ := read(resource(body), "", second)
				if outcome(got) != outcome(want) || !got.Value.RawEquals(want.Value) || len(got.Strays) != len(want.Strays) {
					t.Errorf("%s under schema %d and then %d:\n got %s\nwant %s", body, i, j, outcome(got), outcome(want))
				}
				if i != j && first.Get("tags") != nil && second.Get("tags") != nil && values.Same(values.Attr(earlier.Value, "tags"), values.Attr(got.Value, "tags")) {
					shared++
				}
			}
		}
	}
	if shared == 0 {
		t.Error("no value was ever taken over")
	}
}
