package awscc_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/catalog/local"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
)

// randomValue makes a value that has nothing empty in it.
func randomValue(r *awscc.Resource, s *awscc.Shape, random *rand.Rand) cty.Value {
	switch {
	case s.JSON:
		return cty.StringVal(fmt.Sprintf(`{"snake_key":[%d,{}]}`, random.IntN(9)))
	case s.Type == cty.String:
		return cty.StringVal(fmt.Sprint("é/~", random.IntN(9)))
	case s.Type == cty.Bool:
		return cty.BoolVal(random.IntN(2) == 0)
	case s.Type == cty.Number:
		return cty.NumberFloatVal(float64(random.IntN(100)) / 4)
	case s.Object != nil:
		attributes, always := map[string]cty.Value{}, random.IntN(len(s.Object.Attributes))
		for i, a := range s.Object.Attributes {
			if attributes[a.Name] = cty.NullVal(a.Type); a.Property != "" && (i == always || random.IntN(3) == 0) {
				attributes[a.Name] = randomValue(r, r.Field(a).Shape, random)
			}
		}
		return cty.ObjectVal(attributes)
	case s.Type.IsMapType():
		return cty.MapVal(map[string]cty.Value{"Key_1": randomValue(r, s.Element, random), "2": randomValue(r, s.Element, random)})
	}
	return values.Collect(s.Type, []cty.Value{randomValue(r, s.Element, random), randomValue(r, s.Element, random)})
}

func TestTranslationThereAndBack(t *testing.T) {
	catalog, random := local.Catalog(), rand.New(rand.NewPCG(1, 2))
	types, tried := catalog.Types(""), 0
	for range 300 {
		entry, problem := catalog.Newest(types[random.IntN(len(types))])
		if problem != nil {
			t.Fatal(problem)
		}
		r, failure := awscc.Generated(t, []string{"0.52.0", "1.18.0", ""}[random.IntN(3)], entry.Text)
		if failure != nil {
			continue
		}
		// An object with no attributes is empty whatever it is given.
		root, size := r.Root()
		if size > 1000 || strings.Contains(r.Schema.Type.GoString(), "EmptyObject") {
			continue
		}
		tried++
		v := randomValue(r, root, random)
		desired := r.Desired(v)
		if back := r.Read(desired); !back.RawEquals(v) {
			t.Errorf("%s: %s\ncomes back as %s", entry.CloudType, values.Text(v), values.Text(back))
		}
		r.Walk(v, func(p awscc.Translated) bool {
			if _, there := jsonv.Get(desired, p.Pointer); there != p.Sent {
				t.Errorf("%s: %s is said to be sent: %t", entry.CloudType, p.Pointer, p.Sent)
			}
			return true
		})
	}
	if tried < 250 {
		t.Errorf("only %d schemas were tried", tried)
	}
}
