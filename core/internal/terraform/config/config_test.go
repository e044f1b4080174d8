package config

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

func optional(name string, t cty.Type) *schema.Attribute {
	return &schema.Attribute{Name: name, Type: t, Optional: true}
}

func required(name string, t cty.Type) *schema.Attribute {
	return &schema.Attribute{Name: name, Type: t, Required: true}
}

func nested(name string, nesting schema.Nesting, members ...*schema.Attribute) *schema.Attribute {
	return &schema.Attribute{Name: name, Nesting: nesting, Nested: schema.NewObject(members), Optional: true}
}

func block(name string, nesting schema.Nesting, most int, members ...*schema.Attribute) *schema.Attribute {
	return &schema.Attribute{Name: name, Nesting: nesting, Nested: schema.NewObject(members), Block: true, MaxItems: most}
}

var thing = schema.NewObject([]*schema.Attribute{
	optional("name", cty.String), optional("size", cty.Number), optional("on", cty.Bool),
	optional("names", cty.List(cty.String)), optional("labels", cty.Map(cty.String)), optional("any", cty.DynamicPseudoType),
	{Name: "arn", Type: cty.String, Computed: true},
	{Name: "policy", Type: cty.String, Optional: true, JSON: true},
	nested("tags", schema.Set, required("key", cty.String), optional("value", cty.String)),
	nested("items", schema.List, required("key", cty.String), optional("value", cty.String)),
	nested("owner", schema.Single, optional("email", cty.String), nested("team", schema.Single, optional("id", cty.Number))),
	block("rule", schema.List, 3, required("port", cty.Number), block("peer", schema.Set, 0, optional("cidr", cty.String))),
	block("timeouts", schema.Single, 0, optional("create", cty.String)),
})

// resource wraps a body in a block, unless the text has one.
func resource(text string) string {
	if strings.Contains(text, `resource "`) {
		return text
	}
	return "resource \"thing\" \"x\" {\n" + text + "\n}\n"
}

func isThing(resourceType string) bool { return resourceType == "thing" }

func read(text, address string, s *schema.Object) (*Decoded, []source.Problem) {
	file, problems := Parse(source.New("config", text))
	if problems != nil {
		return nil, problems
	}
	r, _, problems := file.Select(address, isThing)
	if problems != nil {
		return nil, problems
	}
	d := r.Decode(s)
	return d, d.Problems
}

func decode(t *testing.T, text string) *Decoded {
	t.Helper()
	d, problems := read(resource(text), "", thing)
	if problems != nil {
		t.Fatalf("%s\n%v", text, problems)
	}
	return d
}

// outcome is the errors, or else what is set as JSON.
func outcome(d *Decoded) string {
	var lines []string
	for _, e := range d.Errors {
		lines = append(lines, e.Summary+": "+e.Detail)
	}
	if lines != nil {
		return strings.Join(lines, "\n")
	}
	return jsonv.Compact(withoutEmpty(values.ToJSON(d.Value)))
}

func withoutEmpty(v any) any {
	switch v := v.(type) {
	case map[string]any:
		for name, member := range v {
			if list, ok := member.([]any); withoutEmpty(member) == nil || ok && len(list) == 0 {
				delete(v, name)
			}
		}
	case []any:
		for _, element := range v {
			withoutEmpty(element)
		}
	}
	return v
}

func check(t *testing.T, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		if got := outcome(decode(t, text)); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestErrors(t *testing.T) {
	const wrongType = "Incorrect attribute value type: Inappropriate value for attribute "
	check(t, map[string]string{
		`nmae = 1`:                               `Unsupported argument: An argument named "nmae" is not expected here. Did you mean "name"?`,
		`rule = []`:                              `Unsupported argument: An argument named "rule" is not expected here. Did you mean to define a block of type "rule"?`,
		`owner {}`:                               `Unsupported block type: Blocks of type "owner" are not expected here. Did you mean to define argument "owner"? If so, use the equals sign to assign it a value.`,
		`rule {}`:                                `Missing required argument: The argument "port" is required, but no definition was found.`,
		strings.Repeat("rule { port = 1 }\n", 4): `Too many rule blocks: No more than 3 "rule" blocks are allowed`,
		"timeouts {}\ntimeouts {}":               `Duplicate timeouts block: Only one block of type "timeouts" is allowed. Previous definition was at main.tf:2,1-9.`,
		`size = "large"`:                         wrongType + `"size": a number is required.`,
		`name = ["a"]`:                           wrongType + `"name": string required, but have tuple.`,
		`tags = { a = 1 }`:                       wrongType + `"tags": set of object required.`,
		`tags = [{ key = 1 }, { Key = 2 }]`:      wrongType + `"tags": element 1: attribute "key" is required.`,
		`names = "a-${var.x}"`:                   wrongType + `"names": list of string required, but have string.`,
		`name = oops`:                            `Invalid reference: A reference to a resource type must be followed by at least one attribute access, specifying the resource name.`,
		`name = uper("a")`:                       `Call to unknown function: There is no function named "uper". Did you mean "upper"?`,
		`count = -1`:                             `Invalid count argument: The given "count" argument value is unsuitable: must be greater than or equal to zero.`,
		`for_each = toset([1])`:                  `Invalid for_each set argument: The given "for_each" argument value is unsuitable: "for_each" supports maps and sets of strings, but you have provided a set containing type number.`,
		`lifecycle { ignore_changes = [siz] }`:   `Unsupported attribute: This object has no argument, nested block, or exported attribute named "siz". Did you mean "size"?`,

		"dynamic \"name\" {\nfor_each = [1]\ncontent {}\n}": `Unsupported block type: Blocks of type "name" are not expected here.`,
		"dynamic \"rule\" {\nfor_each = 1\ncontent {}\n}":   `Invalid dynamic for_each value: Cannot use a number value in for_each. An iterable collection is required.`,
	})
}

func TestRealConfigurations(t *testing.T) {
	check(t, map[string]string{
		`terraform {
		   required_version = ">= 1.5"
		 }
		 provider "awscc" { region = "eu-west-1" }
		 module "m" { source = "./m" }
		 output "o" { value = [][0] }
		 moved {
		   from = thing.old
		   to   = thing.x
		 }
		 import {
		   to = thing.x
		   id = "a"
		 }
		 data "aws_region" "here" {}
		 resource "aws_iam_role" "r" { name = "${local.prefix}-role" }
		 locals { prefix = "${var.team.name}-${var.team.tier}" }
		 variable "team" {
		   type    = object({ name = string, tier = optional(number, 2) })
		   default = { name = "data" }
		 }
		 resource "thing" "x" {
		   provider   = awscc.eu
		   depends_on = [aws_iam_role.r]
		   names      = [aws_iam_role.r.name, aws_iam_role.r.arn, data.aws_region.here.name, module.m.id]
		   name       = <<-EOT
		     a
		       ${local.prefix}
		   EOT
		   provisioner "local-exec" { command = self.arn }
		   lifecycle { prevent_destroy = true }
		 }`: `{"name":"a\n  data-2\n","names":["data-2-role","⟨aws_iam_role.r.arn⟩","⟨data.aws_region.here.name⟩","⟨module.m.id⟩"]}`,

		`resource "aws_subnet" "s" {
		   count      = 2
		   cidr_block = cidrsubnet("10.0.0.0/16", 8, count.index)
		 }
		 resource "thing" "x" { names = concat(aws_subnet.s[*].id, [aws_subnet.s[1].cidr_block]) }`: `{"names":["⟨aws_subnet.s[0].id⟩","⟨aws_subnet.s[1].id⟩","10.0.1.0/24"]}`,

		`rule { port = 1 }
		 dynamic "rule" {
		   for_each = { 2 = ["a", "b"] }
		   iterator = r
		   content {
		     port = r.key
		     dynamic "peer" {
		       for_each = r.value
		       content { cidr = "${peer.value}${r.key}" }
		     }
		   }
		 }`: `{"rule":[{"port":1},{"peer":[{"cidr":"a2"},{"cidr":"b2"}],"port":2}]}`,

		`tags = [{ key = 1, other = 2 }, { key = "1" }]`: `{"tags":[{"key":"1"}]}`,
	})
}

func TestBlocksMaySetALegacyAttribute(t *testing.T) {
	ingress := cty.List(cty.Object(map[string]cty.Type{"port": cty.Number, "note": cty.String}))
	d, _ := read(resource(`ingress { port = 1 }`), "", schema.NewObject([]*schema.Attribute{optional("ingress", ingress)}))
	if got := outcome(d); got != `{"ingress":[{"port":1}]}` {
		t.Error(got)
	}
}

func TestPlaceholdersTakeTheWantedType(t *testing.T) {
	check(t, map[string]string{
		`name = "${var.env}-${local.x}"`:              `{"name":"⟨var.env⟩-⟨local.x⟩"}`,
		`on = var.x`:                                  `{"on":true}`,
		`names = var.x`:                               `{"names":["⟨var.x[*]⟩"]}`,
		`labels = var.x`:                              `{"labels":{"⟨var.x key⟩":"⟨var.x[*]⟩"}}`,
		`owner = var.x`:                               `{"owner":{"email":"⟨var.x.email⟩"}}`,
		`items = concat([{ key = "a" }], var.x)`:      `{"items":[{"key":"a"},{"key":"⟨var.x[*].key⟩","value":"⟨var.x[*].value⟩"}]}`,
		`items = [merge(var.x, { value = "v" })]`:     `{"items":[{"key":"⟨var.x.key⟩","value":"v"}]}`,
		`policy = file("p.json")`:                     `{"policy":"{\"Placeholder\":\"⟨file('p.json')⟩\"}"}`,
		`policy = jsonencode({ R = "${a.b.arn}/*" })`: `{"policy":"{\"R\":\"⟨a.b.arn⟩/*\"}"}`,
		`policy = "{\"N\": ${var.n}}"`:                `{"policy":"{\"N\": \"⟨var.n⟩\"}"}`,
	})
	merged := decode(t, `items = [merge(var.x, { value = "v" })]`)
	if !merged.IsPlaceholder(dotted("items.0.key")) || merged.IsPlaceholder(dotted("items.0.value")) {
		t.Error("only what a merge leaves open is a placeholder")
	}
	a, again, b := decode(t, "size = var.a"), decode(t, "\n\nname = null\nsize = ( var.a )"), decode(t, "size = var.b")
	if outcome(a) != outcome(again) || outcome(a) == outcome(b) {
		t.Errorf("numbers: %s, %s and %s", outcome(a), outcome(again), outcome(b))
	}
}

func TestInstances(t *testing.T) {
	const text = `
	  resource "other" "o" {}
	  resource "thing" "none" { count = 0 }
	  resource "thing" "n" {
	    count = 2
	    name  = other.unknown[count.index].id
	  }
	  resource "thing" "e" {
	    for_each = { "a b" = 1 }
	    name     = "${each.key}${each.value}"
	  }
	  resource "thing" "guess" { count = var.on ? 1 : 0 }`
	file, _ := Parse(source.New("config", text))
	first, choices, _ := file.Select("", isThing)
	if want := []string{"thing.n[0]", "thing.n[1]", `thing.e["a b"]`, "thing.guess[0]"}; first.String() != want[0] || !slices.Equal(Addresses(choices), want) {
		t.Errorf("got %s of %v", first.String(), Addresses(choices))
	}
	for address, want := range map[string]string{
		"thing.n[1]": `{"name":"⟨other.unknown[1].id⟩"}`,
		"thing.e":    `{"name":"a b1"}`,
		"thing.none": "`thing.none` has no instances. A `count` is 0 or a `for_each` is empty; set the variables that it depends on.",
		"thing.n[2]": "The configuration has no resource `thing.n[2]`. Did you mean `thing.n[0]`?",
	} {
		var got string
		if d, problems := read(text, address, thing); problems != nil {
			got = problems[0].Error()
		} else {
			got = outcome(d)
		}
		if got != want {
			t.Errorf("%s: got %s", address, got)
		}
	}
}

func TestProblems(t *testing.T) {
	for text, want := range map[string]string{
		"resource \"thing\" \"x\" {\n  name = \n}":                 "2:10 Invalid expression.",
		`resource "thing" {}`:                                      "1:18 Missing name for resource.",
		"resource \"thing\" \"x\" {}\nresource \"thing\" \"x\" {}": "2:1 `thing.x` is declared twice.",
		`name = "a"`: "1:1 The argument `name` is outside any block.",
		`locals {}`:  "1:1 The configuration has no resource block.",
	} {
		_, problems := read(text, "", thing)
		if got := fmt.Sprintf("%d:%d %s", problems[0].Range.Line, problems[0].Range.Column, problems[0].Message); got != want {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

func tag(key, value string) cty.Value {
	return cty.ObjectVal(map[string]cty.Value{"key": cty.StringVal(key), "value": cty.StringVal(value)})
}

func TestPlaces(t *testing.T) {
	text := resource(`
	  tags   = [{ key = "b", value = var.v, Extra = 1 }, { key = "a", value = "1" }]
	  names  = local.names
	  policy = jsonencode({ Statement = [{ Sid = "s" }] })
	  owner  = { team = [1] }
	  items { key = "k" }
	  rule { port = 1 }
	  lifecycle { ignore_changes = [labels.a, rule[0]["port"], "size"] }`)
	d := decode(t, text)
	at := func(r *source.Range) string { return text[r.From:r.To] }
	tags := cty.GetAttrPath("tags")
	for want, path := range map[string]cty.Path{
		`value = "1"`:          tags.Index(tag("a", "1")).GetAttr("value"),
		`names  = local.names`: cty.GetAttrPath("names").IndexInt(0),
		`Sid = "s"`:            cty.GetAttrPath("policy").IndexString("Statement").IndexInt(0).GetAttr("Sid"),
		`port = 1`:             cty.GetAttrPath("rule").IndexInt(0).GetAttr("port"),
		`resource "thing" "x"`: cty.GetAttrPath("size"),
	} {
		if got := at(d.Range(path)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	shapePlaceholder := tags.Index(tag("b", "⟨var.v⟩"))
	if len(d.Strays) != 1 || !d.Strays[0].Dropped || at(d.Strays[0].NameRange) != "Extra" || !d.Strays[0].Parent.Equals(shapePlaceholder) {
		t.Errorf("strays: %#v", d.Strays)
	}
	var misshapen []string
	for _, m := range d.Misshapen {
		misshapen = append(misshapen, fmt.Sprint(schema.PathText(m.Path), " ", Expr(m.Got), " ", m.AsBlock))
	}
	if want := []string{`items [{ key = "k" }] true`, "owner.team [1] false"}; !slices.Equal(misshapen, want) {
		t.Errorf("misshapen: %q", misshapen)
	}
	if !d.IsPlaceholder(tags) || !d.IsPlaceholder(shapePlaceholder.GetAttr("value")) || d.IsPlaceholder(shapePlaceholder.GetAttr("key")) ||
		!d.IsPlaceholder(cty.GetAttrPath("names").IndexInt(0)) || d.IsPlaceholder(cty.GetAttrPath("rule")) {
		t.Errorf("placeholders: %#v", d.Placeholders)
	}
	var ignored []string
	for _, path := range d.Ignore {
		ignored = append(ignored, schema.PathText(path))
	}
	if want := []string{`labels["a"]`, "rule[0].port", "size"}; !slices.Equal(ignored, want) {
		t.Errorf("ignored: %q", ignored)
	}
}

func manyTags(n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, "    { key = \"key-%d\", value = \"value-%d\" },\n", i, i)
	}
	return "[\n" + b.String() + "  ]"
}

func BenchmarkTags(b *testing.B) {
	for _, n := range []int{100, 1000, 10000} {
		text := resource("tags = " + manyTags(n))
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				if _, problems := read(text, "", thing); problems != nil {
					b.Fatal(problems)
				}
			}
		})
	}
}
