package config

import (
	"fmt"
	"strings"
	"testing"
)

// chain declares locals l1 to ln, each made from the one before by step, in which @ stands for it.
func chain(first, step string, n int, use string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "locals {\nl0 = %s\n", first)
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&b, "l%d = %s\n", i, strings.ReplaceAll(step, "@", fmt.Sprintf("local.l%d", i-1)))
	}
	return b.String() + "}\n" + resource("any = "+strings.ReplaceAll(use, "@", fmt.Sprintf("local.l%d", n)))
}

func yamlBomb() string {
	var b strings.Builder
	for i := 1; i < 60; i++ {
		fmt.Fprintf(&b, `a%d: &a%d [*a%d, *a%d]\n`, i, i, i-1, i-1)
	}
	return `any = yamldecode("a0: &a0 [x, x]\n` + b.String() + `")`
}

type runaway struct{ name, text, message string }

func runaways() []runaway {
	const steps, number, long, nest = "1,000,000 steps", "number is outside", "longer than the limit", "nest"
	repeat := strings.Repeat
	const megabyte = `indent(1000000, "\n")`
	return []runaway{
		{"size", repeat("#", 40<<20), "1 MiB"},
		{"tokens", "any = [" + repeat("1,", 400_000) + "]", "300,000"},
		{"brackets", "any = " + repeat("[", 100_000) + repeat("]", 100_000), nest},
		{"late brackets", repeat("# a comment\n", 8000) + "any = " + repeat("[", 100_000) + repeat("]", 100_000), nest},
		{"mismatched brackets", "any = " + repeat("[)", 10_000), nest},
		{"templates", "name = " + repeat(`"${`, 5000), nest},
		{"directives", `name = "` + repeat("%{if true}", 5000) + `"`, nest},
		{"heredoc", "name = <<E\n" + repeat("line\n", 100_000) + "E", "more lines"},
		{"signs", `name = "` + repeat("$a", 100_000) + `"`, "more lines"},
		{"open comments", "name = [" + repeat("/*,", 90_000), "never closed"},
		{"sum", "size = 1" + repeat(" + 1", 200_000), "operators"},
		{"sum over lines", "any = {for x in [1] : x => 1" + repeat("\n+ 1", 20_000) + "}", "operators"},
		{"negations", "on = " + repeat("!", 20_000) + "true", "operators"},
		{"conditionals", "size = " + repeat("true ? 1 : ", 20_000) + "1", "operators"},
		{"splats", "any = []" + repeat("[*]", 20_000), "operators"},
		{"attribute splats", "any = []" + repeat(".*.a[0]", 20_000), "operators"},

		{"loops", "any = [for a in range(1000) : [for b in range(1000) : [for c in range(1000) : c]]]", steps},
		{"loops in try", "any = try([for a in range(1000) : [for b in range(1000) : 1]], 1)", steps},
		{"loops of calls", chain("range(1000)", "@", 1, `[for a in @ : [for b in @ : format("%d", b)]]`), steps},
		{"loops of failures", chain("range(1000)", "@", 1, `[for a in @ : [for b in @ : can(pow(-1, 0.5))]]`), steps},
		{"loops of sums", chain("range(1000)", "@", 1, `[for a in @ : [for b in @ : a / 7 == b / 3]]`), steps},
		{"loops of objects", chain("range(1000)", "@", 1, `[for a in @ : [for b in @ : { a = b }]]`), steps},
		{"loops of placeholders", chain("range(1000)", "@", 1, `[for a in @ : [for b in @ : x.y[b].id]]`), steps},
		{"loops of patterns", chain("range(1000)", "@", 1, `[for a in @ : [for b in @ : regexall("\\pL{9}", "a")]]`), steps},
		{"dynamic blocks", "dynamic \"rule\" {\nfor_each = range(1000)\ncontent {\nport = 1\ndynamic \"peer\" {\nfor_each = range(1000)\ncontent {}\n}\n}\n}", steps},
		{"long label", `resource "thing" "` + repeat("x", 500_000) + `" { count = 10000 }`, steps},
		{"long name", "name = var." + repeat("x", 500_000), "name is longer"},
		{"long keys", chain("{ ("+megabyte+") = 1 }", "@", 1, "[for a in range(1000) : [for b in range(100) : [for k, v in @ : v]]]"), steps},
		{"count", "count = 1000000000000", "10,000 instances"},

		{"exponent", `name = "x${1e100000000}"`, number},
		{"small exponent", `name = "x${1e-100000000}"`, number},
		{"digits", "size = 1" + repeat("0", 500_000), number},
		{"tonumber", `name = tonumber("1e100000000")`, number},
		{"converted argument", `size = "1e100000000"`, number},
		{"operand", `name = "1e100000000" + 0`, number},
		{"index", `name = ["a"]["1e100000000"]`, number},
		{"parameter", `name = floor("1e100000000")`, number},
		{"summand", `name = sum(["1e100000000"])`, number},
		{"formatted", `name = format("%d", "1e100000000")`, number},
		{"decoded", `name = jsondecode("1e100000000")`, "limit"},
		{"yaml key", `any = yamldecode("1.0e+100000000: a")`, number},
		{"variable", "variable \"v\" {\ntype = list(number)\ndefault = [\"1e100000000\"]\n}\n" + resource("any = var.v"), number},
		{"optional", "variable \"v\" {\ntype = object({ a = optional(set(number), [\"1e100000000\"]) })\ndefault = {}\n}\n" + resource("any = var.v"), number},
		{"ignored index", `lifecycle { ignore_changes = [names["1e100000000"]] }`, number},
		{"pow", "size = pow(10, 1000)", "infinite"},
		{"division", "size = 1 / 0", "infinite"},
		{"squaring", chain("10", "@ * @", 40, "@"), number},

		{"indent", `name = indent(2000000000, "a\nb\nc")`, long},
		{"width", `name = format("%2000000000s", "a")`, long},
		{"precision", `name = format("%.99999999999999999999f", 1)`, long},
		{"widths", `names = formatlist("%1000000d", range(1000))`, long},
		{"verbs", `name = format("` + repeat("%[1]s", 1000) + `", ` + megabyte + ")", steps},
		{"join", "name = join(" + megabyte + ", range(1000))", long},
		{"replace", "name = replace(" + megabyte + `, " ", ` + megabyte + ")", long},
		{"pattern", `any = regexall(" *b| ", indent(20000, "\n"))`, steps},
		{"doubled string", chain(`"ab"`, `"${@}${@}"`, 40, "@"), long},
		{"doubled list", chain("[1]", "concat(@, @)", 40, "@"), steps},
		{"shared list", chain("[1]", "[@, @]", 40, "@"), steps},
		{"compared list", chain("[1]", "[@, @]", 40, "@ == @"), steps},
		{"encoded string", chain(`"\""`, "jsonencode(@)", 40, "@"), "limit"},
		{"nested sets", chain("1", "toset([@])", 60, "@ == @"), steps},
		{"deep value", chain("1", "[@]", 200, "@"), nest},
		{"long chain", chain("1", "@", 10_000, "@"), nest},
		{"cycle", chain("local.l3", "@", 3, "@"), "depends on itself"},
		{"cycle of resources", "name = thing.x.name", "depends on itself"},
		{"setproduct", "any = setproduct(range(1000), range(1000), range(1000))", steps},
		{"unification", chain(`[for i in range(1000) : { (i) = [i], b = i }]`, "concat(@, @)", 3, "tolist(@)"), steps},
		{"deep json", `any = jsondecode("` + repeat("[", 100_000) + `")`, "limit"},
		{"deep yaml", `any = yamldecode("` + repeat("- ", 100_000) + `")`, nest},
		{"deep flow yaml", `any = yamldecode("` + repeat("[", 100_000) + `")`, "brackets"},
		{"yaml aliases", yamlBomb(), steps},
		{"recursive template", chain(`"$${templatestring(t, { t = t })}"`, "@", 1, "templatestring(@, { t = @ })"), nest},
	}
}

func TestRunawaysAreRefused(t *testing.T) {
	for _, c := range runaways() {
		t.Run(c.name, func(t *testing.T) {
			_, problems := read(resource(c.text), "", thing)
			if len(problems) != 1 || !strings.Contains(problems[0].Message, c.message) || problems[0].Range == nil || problems[0].Suggestion == "" {
				t.Errorf("got %.300v, want %q", problems, c.message)
			}
		})
	}
}

func BenchmarkRunaways(b *testing.B) {
	for _, c := range runaways() {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				_, _ = read(resource(c.text), "", thing)
			}
		})
	}
}

func TestLargeRealInputIsWithinTheLimits(t *testing.T) {
	const labels = `{ for i in range(1000) : "key-${i}" => "value-${i}" }`
	var long strings.Builder
	for i := range 500 {
		fmt.Fprintf(&long, "resource \"thing\" \"r%d\" {\n  count = 2\n  name  = \"a-${count.index + 1}\"\n  items = %s\n}\n", i, manyTags(5))
	}
	for name, text := range map[string]string{
		"written out":   "any = " + manyTags(5000),
		"long file":     long.String(),
		"variable":      "variable \"v\" {\ntype = set(object({ key = string, value = optional(string, \"\") }))\ndefault = " + manyTags(1000) + "\n}\n" + resource("tags = var.v"),
		"conditional":   "tags = true ? distinct(tolist(" + manyTags(1000) + ")) : []",
		"lookups":       chain("tomap("+labels+")", "merge(@, { a = 1 })", 3, `[for k in keys(@) : { key = upper(k), value = lookup(@, k, "") } if length(@) > 0]`),
		"misses":        chain(labels, "@", 1, `[for i in range(1000) : lookup(@, i, try(@.none, ""))]`),
		"search":        chain("keys("+labels+")", "@", 1, `[for k in @ : replace(k, "/[^a-z]/", "") if contains(@, k)]`),
		"hash as text":  `name = format("%s-%d", jsonencode("123e4567"), 1)`,
		"long document": `policy = jsonencode(jsondecode(jsonencode(` + manyTags(2000) + `)))`,
		"long heredoc":  "name = <<-E\n" + strings.Repeat(strings.Repeat("x", 48)+"/*\n", 5000) + "E",
		"long comment":  "/* " + strings.Repeat("[-", 40_000) + " */",
	} {
		if d, problems := read(resource(text), "", thing); problems != nil || d.Errors != nil {
			t.Errorf("%s: %.300v", name, problems)
		}
	}
}

func TestErrorsDoNotMultiply(t *testing.T) {
	if d := decode(t, chain("[][0]", "[@, @]", 60, "@")); len(d.Errors) != 1 {
		t.Errorf("got %d errors", len(d.Errors))
	}
}

func FuzzRead(f *testing.F) {
	for _, body := range []string{
		`tags = [for k, v in merge(var.m, { a = 1 }) : { key = k, value = "${v}-%{ if true }x%{ endif }" }]`,
		"count = 2\nrule { port = count.index }\nowner = { team = { id = try(thing.y[0].size, 1) } }",
		"dynamic \"rule\" {\nfor_each = toset([1, 2])\ncontent { port = rule.value }\n}\nitems {}",
		"policy = <<-E\n  {\"a\": ${jsonencode(x.y[*].z)}}\n  E\nlifecycle { ignore_changes = [labels[\"a\"], names[0]] }",
		`names = true ? concat(formatlist("%03d", range(3)), [lookup(tomap({ a = null }), "a", 1)]...) : []`,
		"variable \"v\" {\ntype = map(object({ a = optional(any, 1) }))\ndefault = { k = {} }\n}\n" + resource("any = var.v"),
	} {
		f.Add(resource(body))
	}
	f.Fuzz(func(t *testing.T, text string) {
		d, problems := read(text, "", thing)
		if problems != nil {
			return
		}
		if !d.Value.IsWhollyKnown() || d.Errors == nil && d.Value.Type().TestConformance(thing.Type) != nil {
			t.Fatalf("got %#v", d.Value)
		}
		for _, e := range d.Errors {
			if strings.Contains(e.Detail, "goroutine") && !strings.Contains(text, "goroutine") {
				t.Fatal(e.Detail)
			}
		}
		for _, p := range d.Placeholders {
			if d.Errors == nil && d.Range(p.Path) == nil {
				t.Fatalf("no range for %#v", p.Path)
			}
			d.Remove(p.Path)
			d.Set(p.Path, "1")
			d.IgnoreChanges(p.Path)
		}
	})
}
