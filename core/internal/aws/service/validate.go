package service

import (
	"errors"
	"slices"
	"strconv"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/aws/model"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// A schema whose branches refer to each other can take exponential time or overflow the stack, so
// validation gives up after a number of visits that grows with the model, or at a depth.
const (
	baseVisits     = 20000
	visitsPerValue = 20
	maxNesting     = 300
)

// validator checks models against a resource schema. The library does the checking, but it is
// handed one subschema at a time, when a value first reaches it. So a large schema costs only what
// the model uses, a keyword that breaks the meta-schema spoils nothing else, and no URL is loaded.
type validator struct {
	resource *cfn.Resource
	// checked lists the read-only values that are validated all the same.
	checked []jsonv.Path

	mutex      sync.Mutex
	compiler   *jsonschema.Compiler
	compiled   int
	subschemas map[string]*jsonschema.Schema

	visitsLeft, nesting int
}

func (v *validator) validate(n cfn.Node, document any) []Violation {
	if v.resource.Document == nil {
		return nil
	}
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if v.compiler == nil {
		v.compiler, v.subschemas = jsonschema.NewCompiler(), map[string]*jsonschema.Schema{}
		v.compiler.DefaultDraft(jsonschema.Draft7)
		v.compiler.UseLoader(jsonschema.SchemeURLLoader{})
	}
	size, _ := model.Measure(document)
	v.visitsLeft = baseVisits + visitsPerValue*size
	err := v.subschema(n).Validate(document)
	if v.visitsLeft < 0 {
		return []Violation{{Kind: Unchecked, Text: "The schema's branches multiply past ccplay's limit, so the model was not validated."}}
	}
	var failure *jsonschema.ValidationError
	if !errors.As(err, &failure) {
		return nil
	}
	return violationsOf(failure, document)
}

// deferred stands in for a subschema until a value reaches it.
type deferred struct {
	validator *validator
	node      cfn.Node
	schema    *jsonschema.Schema
}

func (v *validator) subschema(n cfn.Node) *jsonschema.Schema {
	location := n.Path.String()
	if v.subschemas[location] == nil {
		v.subschemas[location] = &jsonschema.Schema{
			DraftVersion: 7, Location: location, Extensions: []jsonschema.SchemaExt{&deferred{validator: v, node: n}},
		}
	}
	return v.subschemas[location]
}

// Validate implements jsonschema.SchemaExt.
func (d *deferred) Validate(ctx *jsonschema.ValidatorContext, value any) {
	v := d.validator
	if v.visitsLeft--; v.nesting >= maxNesting {
		v.visitsLeft = -1
	}
	if v.visitsLeft < 0 || v.skips(ctx.ValueLocation()) {
		return
	}
	if d.schema == nil {
		d.schema = v.compile(d.node)
	}
	v.nesting++
	if err := ctx.Validate(d.schema, value, nil); err != nil {
		ctx.AddErr(err)
	}
	v.nesting--
}

// skips is true for a read-only value, which mostly does no harm as long as the patch leaves it alone.
func (v *validator) skips(at jsonv.Path) bool {
	return v.resource.ReadOnly.Covers(at) && !slices.ContainsFunc(v.checked, func(path jsonv.Path) bool { return path.HasPrefix(at) })
}

// Checking returns the service as one that is known to validate some read-only values.
func (s *Service) Checking(paths []jsonv.Path) *Service {
	if paths = slices.DeleteFunc(paths, func(path jsonv.Path) bool { return !s.Schema.ReadOnly.Covers(path) }); len(paths) == 0 {
		return s
	}
	strict := New(s.Schema)
	strict.validator.checked = paths
	return strict
}

// ownKeywords are the draft 7 keywords that hold no subschema, less pattern.
var ownKeywords = []string{
	"type", "enum", "const", "format", "required", "minProperties", "maxProperties", "minItems", "maxItems",
	"uniqueItems", "minLength", "maxLength", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf",
}

func (v *validator) compile(n cfn.Node) *jsonschema.Schema {
	if ref := n.Text("$ref"); ref != "" {
		if target, ok := v.resource.Resolve(ref); ok {
			return v.subschema(target)
		}
	}
	own := map[string]any{}
	for _, keyword := range ownKeywords {
		if value, ok := n.Keys[keyword]; ok {
			own[keyword] = value
		}
	}
	if own["format"] == "regex" {
		delete(own, "format") // The library would check it as one of Go's.
	}
	s := v.compileOwn(own)
	if s == nil {
		for keyword, value := range own {
			if v.compileOwn(map[string]any{keyword: value}) == nil {
				delete(own, keyword)
			}
		}
		s = v.compileOwn(own)
	}
	if s == nil {
		s = v.compileOwn(nil)
	}
	s.Location = n.Path.String()
	if text := n.Text("pattern"); text != "" {
		s.Pattern = &pattern{text: text}
	}
	v.linkMembers(s, n)
	v.linkOthers(s, n)
	return s
}

// compileOwn returns nil if the keywords break the meta-schema.
func (v *validator) compileOwn(keywords map[string]any) *jsonschema.Schema {
	if len(keywords) == 0 {
		return &jsonschema.Schema{DraftVersion: 7}
	}
	v.compiled++
	url := "ccplay:///" + strconv.Itoa(v.compiled)
	if v.compiler.AddResource(url, keywords) != nil {
		return nil
	}
	s, _ := v.compiler.Compile(url)
	return s
}

func (v *validator) linkMembers(s *jsonschema.Schema, n cfn.Node) {
	s.Properties = map[string]*jsonschema.Schema{}
	properties, _ := n.Child("properties")
	for name := range properties.Keys {
		child, _ := properties.Child(name)
		s.Properties[name] = v.subschema(child)
	}
	s.PatternProperties = map[jsonschema.Regexp]*jsonschema.Schema{}
	for _, child := range n.Members("patternProperties") {
		s.PatternProperties[&pattern{text: child.Name()}] = v.subschema(child)
	}
	if child, ok := n.Child("additionalProperties"); ok {
		s.AdditionalProperties = v.subschema(child)
	} else if n.Keys["additionalProperties"] == false {
		s.AdditionalProperties = false
	}
	s.Dependencies = map[string]any{}
	dependencies, _ := n.Child("dependencies")
	for _, name := range jsonv.Keys(dependencies.Keys) {
		if child, ok := dependencies.Child(name); ok {
			s.Dependencies[name] = v.subschema(child)
		} else {
			s.Dependencies[name] = cfn.Strings(dependencies.Keys[name])
		}
	}
}

func (v *validator) linkOthers(s *jsonschema.Schema, n cfn.Node) {
	one := func(keyword string) *jsonschema.Schema {
		if child, ok := n.Child(keyword); ok {
			return v.subschema(child)
		}
		return nil
	}
	several := func(keyword string) (list []*jsonschema.Schema) {
		for _, child := range n.Members(keyword) {
			list = append(list, v.subschema(child))
		}
		return list
	}
	s.AllOf, s.AnyOf, s.OneOf = several("allOf"), several("anyOf"), several("oneOf")
	s.Not, s.If, s.Then, s.Else, s.Contains = one("not"), one("if"), one("then"), one("else"), one("contains")
	if items := one("items"); items != nil {
		s.Items = items
	} else if tuple := several("items"); tuple != nil {
		s.Items = tuple
	}
}
