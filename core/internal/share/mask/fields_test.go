package mask

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/scenario"
)

func TestEveryFieldHasATreatment(t *testing.T) {
	for field := range reflect.TypeFor[scenario.Scenario]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if !slices.ContainsFunc(treatments(), func(t treatment) bool { return t.field == name }) {
			t.Errorf("masking does not know the field %s: add it to treatments, and plant a marker in it in markers_test.go", name)
		}
	}
	for field := range reflect.TypeFor[scenario.Position]().Fields() {
		if kind := field.Type.String(); kind != "*int" && kind != "bool" && field.Name != "Stage" {
			t.Errorf("a position's %s could hold text, and Position does not check it", field.Name)
		}
	}
}
