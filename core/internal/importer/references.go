package importer

import (
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
)

// references follows what a plan's configuration says that each expression refers to. A plan shows a
// value that waits for another resource just as it shows a computed one that is null in the config.
// The first is sent and the second is not.
type references struct {
	// blocks holds resources, module calls and outputs by their addresses without keys.
	blocks map[string]map[string]any
	// unknown holds after_unknown by address, and instances those addresses by the same without a last key.
	unknown   map[string]any
	instances map[string][]string
	// relevant lists the unknown attributes that any change refers to, even through a local.
	relevant []awaited
}

// awaited is a value that is not known until apply.
type awaited struct {
	// resource is its address in the configuration, such as aws_kms_key.k[0], and attribute its name there.
	resource, attribute string
	// isCertain is false when the expression may use another part of what it refers to.
	isCertain bool
}

// waiting is what one expression may wait for.
type waiting struct {
	awaited []awaited
	// isOpaque is true when the expression uses a local, or functions alone. A plan shows neither.
	isOpaque bool
	// names holds the expression's own references, which hint at what it is.
	names []string

	seen map[string]bool
}

func newReferences(v any) *references {
	r := &references{blocks: map[string]map[string]any{}, unknown: map[string]any{}, instances: map[string][]string{}}
	r.collect("", get(v, "configuration", "root_module"))
	for _, entry := range list(v, "resource_changes") {
		if address, marks := str(entry, "address"), get(entry, "change", "after_unknown"); plan.IsMarked(marks) {
			block := strings.TrimSuffix(address, "["+jsonv.Compact(get(entry, "index"))+"]")
			r.unknown[address], r.instances[block] = marks, append(r.instances[block], address)
		}
	}
	for _, entry := range list(v, "relevant_attributes") {
		var w waiting
		path := append(list(entry, "attribute"), nil)
		r.resource(&w, "", str(entry, "resource"), str(path[0]), false)
		r.relevant = append(r.relevant, w.awaited[:min(len(w.awaited), mostAwaited-len(r.relevant))]...)
	}
	return r
}

// mostAwaited bounds a list of them, and mostFollowed the expressions that one is traced through.
const mostAwaited, mostFollowed = 500, 200

func (r *references) collect(prefix string, module any) {
	for _, resource := range list(module, "resources") {
		r.blocks[prefix+str(resource, "address")] = object(resource)
	}
	for name, output := range object(module, "outputs") {
		r.blocks[prefix+"output."+name] = object(output)
	}
	for name, call := range object(module, "module_calls") {
		r.blocks[prefix+"module."+name] = object(call)
		r.collect(prefix+"module."+name+".", get(call, "module"))
	}
}

// waits traces an argument of a change's resource.
func (c *change) waits(expression any) waiting {
	w := waiting{seen: map[string]bool{}}
	for _, name := range list(expression, "references") {
		w.names = append(w.names, str(name))
	}
	if c.follow(&w, c.module, c.block, expression, true); w.isOpaque {
		w.awaited = append(w.awaited, c.relevant...)
	}
	self := c.kind + "." + c.name
	w.awaited = slices.DeleteFunc(w.awaited, func(a awaited) bool { return !a.isCertain && withoutKeys(a.resource) == self })
	return w
}

// follow adds what an expression of a block in a module instance waits for.
func (r *references) follow(w *waiting, module string, block map[string]any, expression any, isCertain bool) {
	if members, ok := expression.(map[string]any); ok && len(members) == 0 {
		w.isOpaque = true
	}
	longer := ""
	for _, v := range list(expression, "references") {
		// Each reference is followed by ever shorter forms of itself.
		reference := str(v)
		isShorter := strings.HasPrefix(longer, reference+".") || strings.HasPrefix(longer, reference+"[")
		if longer = reference; isShorter || w.seen[module+" "+reference] || len(w.seen) >= mostFollowed {
			continue
		}
		w.seen[module+" "+reference] = true
		steps := append(stepsOf(reference), "", "", "")
		name, _, _ := strings.Cut(steps[1], "[")
		isWhole := name == steps[1] && steps[2] == ""
		switch steps[0] {
		case "count", "path", "terraform":
		case "local":
			w.isOpaque = true
		case "each":
			if name != "key" {
				r.follow(w, module, nil, block["for_each_expression"], false)
			}
		case "var":
			// The root module's variables are known.
			if calls := stepsOf(module); len(calls) >= 2 {
				call := r.blocks[withoutKeys(module)]
				r.follow(w, strings.Join(calls[:len(calls)-2], "."), call, get(call, "expressions", name), isCertain && isWhole)
			}
		case "module":
			r.outputs(w, within(module, "module."+steps[1]), steps[2], isCertain && steps[3] == "")
		case "data":
			r.resource(w, module, "data."+steps[1]+"."+steps[2], steps[3], isCertain)
		default:
			r.resource(w, module, steps[0]+"."+steps[1], steps[2], isCertain)
		}
	}
}

// outputs follows one output of a module. A plan does not name it where the instance is chosen by an
// expression, and then it may be any that another change uses.
func (r *references) outputs(w *waiting, module, output string, isCertain bool) {
	name, _, _ := strings.Cut(output, "[")
	if name == "" {
		w.isOpaque = true
		return
	}
	r.follow(w, module, nil, r.blocks[withoutKeys(module)+".output."+name]["expression"], isCertain && name == output)
}

// resource adds an attribute of a resource if it is unknown, or all that are if none is named.
func (r *references) resource(w *waiting, module, resource, attribute string, isCertain bool) {
	name, _, _ := strings.Cut(attribute, "[")
	address := within(module, resource)
	if instances := r.instances[address]; len(instances) > 0 {
		address = instances[0]
	}
	marks := object(r.unknown[address])
	if steps := stepsOf(resource); steps[0] == "module" {
		resource = strings.Join(steps[max(0, len(steps)-2):], ".")
	}
	for _, other := range jsonv.Keys(marks) {
		if (other == name || name == "") && plan.IsMarked(marks[other]) && len(w.awaited) < mostAwaited {
			w.awaited = append(w.awaited, awaited{resource, other, isCertain && name != ""})
		}
	}
}

func within(module, address string) string { return strings.TrimPrefix(module+"."+address, ".") }

// stepsOf cuts an address at the dots that are not inside a key.
func stepsOf(address string) (steps []string) {
	start, quoted := 0, false
	for i := 0; i < len(address); i++ {
		switch c := address[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case c == '.' && !quoted:
			steps, start = append(steps, address[start:i]), i+1
		}
	}
	return append(steps, address[start:])
}

// suits reports whether the names suggest that an attribute takes this value, as kms_key_id does
// aws_kms_key.logs.arn. Where the reference is certain, the ending is enough. hints are further names
// for the attribute.
func (a awaited) suits(name string, hints []string) bool {
	ending := func(s string) string { return strings.TrimSuffix(s[strings.LastIndexAny(s, "._")+1:], "s") }
	sameEnding := func(s string) bool { return ending(s) == ending(a.attribute) }
	if a.isCertain && sameEnding(name) {
		return true
	}
	names := append([]string{name}, hints...)
	if !slices.ContainsFunc(names, sameEnding) && ending(a.attribute) != "id" && ending(a.attribute) != "arn" {
		return false
	}
	// The last word of a type says what the thing is.
	steps := stepsOf(strings.TrimPrefix(a.resource, "data."))
	thing := ending(steps[0])
	return slices.ContainsFunc(names, func(s string) bool {
		words := strings.FieldsFunc(s, func(r rune) bool { return r == '_' || r == '.' })
		at := slices.IndexFunc(words, func(word string) bool { return strings.TrimSuffix(word, "s") == thing })
		return at >= 0 && (at == len(words)-1 && s == name || sameEnding(s) || slices.Contains([]string{"id", "arn", "name", "identifier"}, ending(s)))
	})
}
