package awscc

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// Limits on a provider schema, with every reference expanded. AWS's largest stay well inside both.
const (
	maxAttributes = 250_000
	maxNesting    = 40
)

// Failure is the reason why the provider's generator stops at a schema.
type Failure struct {
	// At is the place in the schema.
	At     jsonv.Path
	Reason string
	// TooLarge marks a schema that is past ccplay's own limits, whatever the provider would do.
	TooLarge bool
	// Attribute is the name that a property of unsupported shape would have had. It is empty for
	// the other failures.
	Attribute string
}

// Generate builds the provider schema of a resource type.
func Generate(cloud *cfn.Resource, b Behavior) (*Resource, *Failure) {
	return generate(cloud, b, false)
}

// GenerateRest is Generate, but leaves out each property of unsupported shape. The provider's
// maintainers edit such properties in their own copy of a schema.
func GenerateRest(cloud *cfn.Resource, b Behavior) (*Resource, *Failure) {
	return generate(cloud, b, true)
}

func generate(cloud *cfn.Resource, b Behavior, lenient bool) (*Resource, *Failure) {
	g := &generator{
		lenient: lenient,
		Resource: &Resource{
			Behavior: b, Cloud: cloud, TypeName: b.TypeName(cloud.TypeName),
			fields: map[*schema.Attribute]*Field{}, properties: map[string]string{},
		},
		shared: map[sharedKey]*Shape{}, open: map[string]bool{}, attributes: map[string]string{},
	}
	root := cloud.Root()
	g.root = g.object(nil, subschema{Node: root, properties: root.Members("properties")}, parentRequired)
	if g.failure != nil {
		return nil, g.failure
	}
	g.Schema = g.root.Object
	return g.Resource, nil
}

// parent is how the attribute above is configured, which decides the flags of those below.
type parent int

const (
	parentRequired parent = iota
	parentOptional
	parentReadOnly
)

type sharedKey struct {
	definition string
	parent     parent
	inMap      bool
}

type generator struct {
	*Resource
	failure *Failure
	lenient bool
	// attributes is the inverse of the resource's table of names.
	attributes map[string]string
	// shared holds objects that are the same wherever they are used, and open those being built.
	shared map[sharedKey]*Shape
	open   map[string]bool
}

// stop notes the first failure, and returns a shape with which generation can run out.
func (g *generator) stop(failure Failure) *Shape {
	if g.failure == nil {
		g.failure = &failure
	}
	return &Shape{Type: cty.String}
}

func (g *generator) fail(at jsonv.Path, format string, args ...any) *Shape {
	return g.stop(Failure{At: at, Reason: fmt.Sprintf(format, args...)})
}

func (g *generator) unsupported(chain, at jsonv.Path, problem string) *Shape {
	return g.stop(Failure{At: at, Reason: "`" + dotted(chain) + "` " + problem, Attribute: g.Snake(chain[len(chain)-1])})
}

func (g *generator) refuse(at jsonv.Path, format string, limit int) *Shape {
	return g.stop(Failure{At: at, Reason: fmt.Sprintf(format, limit), TooLarge: true})
}

// object builds the attributes of p. chain is the names of the properties that lead to it.
func (g *generator) object(chain jsonv.Path, p subschema, above parent) *Shape {
	key := sharedKey{p.Path.String(), above, p.inMap}
	shareable := !g.listsUnder(chain)
	switch {
	case g.open[key.definition]:
		return g.fail(p.Path, "`%s` holds itself at `%s`, and a Terraform schema cannot be recursive", p.Name(), dotted(chain))
	case shareable && g.shared[key] != nil:
		return g.shared[key]
	case len(chain) > maxNesting:
		return g.refuse(p.Path, "its objects nest past the limit of %d levels", maxNesting)
	}
	g.open[key.definition] = true
	defer delete(g.open, key.definition)

	shape := &Shape{source: p}
	var attributes []*schema.Attribute
	for _, declared := range p.properties {
		a := g.attribute(chain.Child(declared.Name()), declared, p.requires(declared.Name()), above)
		if g.lenient && g.failure != nil && g.failure.Attribute != "" {
			g.LeftOut, g.failure = append(g.LeftOut, *g.failure), nil
			continue
		}
		inner := g.fields[a].Shape
		shape.size += 1 + inner.size
		shape.equivalents = shape.equivalents || inner.equivalents
		if shape.size > maxAttributes || len(g.fields) > maxAttributes {
			g.refuse(p.Path, "its references expand past the limit of %d attributes", maxAttributes)
		}
		if g.failure != nil {
			return &Shape{Type: cty.String}
		}
		attributes = append(attributes, a)
	}
	if len(chain) == 0 {
		attributes = g.withID(attributes)
	}
	shape.Object = schema.NewObject(attributes)
	shape.Type = shape.Object.Type
	if shareable {
		g.shared[key] = shape
	}
	return shape
}

// listsUnder reports whether the flags of anything under chain depend on where it is.
func (g *generator) listsUnder(chain jsonv.Path) bool {
	under := func(listed jsonv.Path) bool { return listed.HasPrefix(chain) }
	return len(chain) == 0 || slices.ContainsFunc(g.Cloud.ReadOnly, under) || slices.ContainsFunc(g.Cloud.CreateOnly, under)
}

func (g *generator) attribute(chain jsonv.Path, declared cfn.Node, required bool, above parent) *schema.Attribute {
	p := g.read(declared)
	a := &schema.Attribute{Name: g.name(chain, declared), Property: declared.Name(), Description: p.description}
	field := &Field{Declared: declared}
	g.fields[a] = field

	below := parentOptional
	switch {
	case above == parentReadOnly, !required && g.Cloud.ReadOnly.Lists(chain):
		a.Computed, below = true, parentReadOnly
	case required && p.fallback == nil && (above != parentOptional || !g.RelaxRequired):
		a.Required, below = true, parentRequired
	default:
		a.Optional, a.Computed, a.NotNull = true, true, required && p.fallback == nil
	}

	field.Shape = g.shape(chain, p, below)
	field.Shape.describe(a)
	if a.Type.IsListType() && field.Shape.Unordered() {
		a.Modifiers = append(a.Modifiers, schema.Modifier{Kind: schema.Multiset})
	}
	g.addDefault(chain, a, p)
	if a.Computed && above != parentReadOnly {
		a.Modifiers = append(a.Modifiers, g.useState())
	}
	if g.Cloud.CreateOnly.Lists(chain) {
		kind := schema.RequiresReplace
		if a.Optional && g.ReplaceIfConfigured {
			kind = schema.RequiresReplaceIfConfigured
		}
		a.Modifiers = append(a.Modifiers, schema.Modifier{Kind: kind})
	}
	return a
}

func (g *generator) useState() schema.Modifier {
	if g.KeepNullState {
		return schema.Modifier{Kind: schema.UseStateForUnknown}
	}
	return schema.Modifier{Kind: schema.UseNonNullState}
}

// name picks an attribute's name and enters it in the resource's table.
func (g *generator) name(chain jsonv.Path, declared cfn.Node) string {
	property := declared.Name()
	name := g.Snake(property)
	if len(chain) == 1 {
		switch {
		case name == "id" && g.OwnID:
			name = strings.SplitN(g.TypeName, "_", 3)[2] + "_id"
		case name == "provider" && g.OwnID:
			name = "provider_name"
		case name == "id" && !g.Cloud.PrimaryIdentifier.Lists(chain):
			g.fail(declared.Path, "`%s` would become `id`, but is not the primary identifier", property)
		case slices.Contains([]string{"count", "depends_on", "for_each", "lifecycle", "provider"}, name):
			g.fail(declared.Path, "`%s` would become `%s`, which Terraform reserves", property, name)
		}
	}
	if other, taken := g.properties[name]; taken && other != property {
		g.fail(declared.Path, "`%s` and `%s` both become the attribute `%s`", other, property, name)
	}
	// The provider inverts this table when it loads, and gives up on a property that has two names.
	if other, taken := g.attributes[property]; taken && other != name && property == "Id" {
		g.fail(declared.Path, "`Id` is both `%s` and `%s`, at the top and further down, so the type fails to load (`duplicate attribute name mapping for CloudFormation property Id`)", other, name)
	}
	g.properties[name], g.attributes[property] = property, name
	return name
}

// withID adds the attribute that holds the Cloud Control identifier, unless a property took its name.
func (g *generator) withID(attributes []*schema.Attribute) []*schema.Attribute {
	if slices.ContainsFunc(attributes, func(a *schema.Attribute) bool { return a.Name == "id" }) {
		return attributes
	}
	id := &schema.Attribute{
		Name: "id", Type: cty.String, Computed: true, Modifiers: []schema.Modifier{g.useState()},
		Description: "The identifier by which Cloud Control knows the resource.",
	}
	g.fields[id] = &Field{Shape: &Shape{Type: cty.String}}
	return append(attributes, id)
}

func dotted(chain jsonv.Path) string { return strings.Join(chain, ".") }
