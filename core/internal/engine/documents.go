package engine

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// documents reads a scenario's texts and gathers their problems.
type documents struct {
	problems []source.Problem
	// attributes and prior are the state as JSON and as a value, once it is read.
	attributes map[string]any
	prior      cty.Value
}

func (d *documents) note(problem *source.Problem) {
	d.problems = append(d.problems, source.Problems(problem)...)
}

// decode returns nil for no instance.
func (d *documents) decode(instance *config.Resource, s *schema.Object) *config.Decoded {
	if instance == nil {
		return nil
	}
	decoded := instance.Decode(s)
	d.problems = append(d.problems, decoded.Problems...)
	return decoded
}

// state returns null for no state.
func (d *documents) state(doc scenario.Doc, s *schema.Object) cty.Value {
	if d.attributes != nil {
		return d.prior
	}
	attributes := d.object("state", doc)
	if attributes == nil {
		return cty.NullVal(s.Type)
	}
	text := source.New("state", string(doc))
	if len(attributes) > 0 && !slices.ContainsFunc(s.Attributes, func(a *schema.Attribute) bool { _, given := attributes[a.Name]; return given }) {
		d.note(text.Problem(0, 1, "`state` has none of the schema's attributes.", "Give one resource's attributes alone. Import takes them from a whole state file."))
	}
	state, problem := values.FromJSON(text, attributes, s.Type)
	d.note(problem)
	d.attributes, d.prior = attributes, s.WithEmptyBlocks(state)
	return d.prior
}

// object returns nil for a document that is absent or null.
func (d *documents) object(input string, doc scenario.Doc) map[string]any {
	if doc == "" {
		return nil
	}
	text := source.New(input, string(doc))
	v, problem := jsonv.Parse(text)
	object, ok := v.(map[string]any)
	if problem == nil && !ok && v != nil {
		problem = text.Problem(0, 1, fmt.Sprintf("`%s` must be a JSON object.", input), "Give the resource's own document, starting with `{`.")
	}
	if _, wrapped := object["ResourceDescription"]; wrapped || object["terraform_version"] != nil {
		problem = text.Problem(0, 1, fmt.Sprintf("`%s` holds a command's whole output, not one resource's document.", input),
			"Give it to Import, or to `ccplay import`, which takes the document out.")
	}
	d.note(problem)
	return object
}

func (d *documents) patch(input string, doc scenario.Doc) []jsonpatch.Operation {
	if doc == "" {
		return nil
	}
	patch, problem := jsonpatch.Read(source.New(input, string(doc)))
	d.note(problem)
	return patch
}
