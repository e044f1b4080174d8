package cfn

import (
	"fmt"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
)

// Resolve returns the subschema that a $ref within the document names.
func (r *Resource) Resolve(ref string) (Node, bool) {
	pointer, local := strings.CutPrefix(ref, "#")
	path := jsonv.ParsePath(pointer)
	v, _ := jsonv.Get(r.Document, path)
	keys, ok := v.(map[string]any)
	return Node{Path: path, Keys: keys}, ok && local
}

// checkReferences refuses a reachable $ref that leads nowhere, or back to itself without entering a
// property or an item. Following either would never give a type.
func (r *Resource) checkReferences() *source.Problem {
	c := referenceCheck{Resource: r, finished: map[string]bool{}, pending: []Node{r.Root()}}
	for len(c.pending) > 0 {
		next := c.pending[0]
		c.pending = c.pending[1:]
		if problem := c.follow(next, 0); problem != nil {
			return problem
		}
	}
	return nil
}

type referenceCheck struct {
	*Resource
	// finished is false for a subschema whose branches are still being followed.
	finished map[string]bool
	pending  []Node
}

func (c *referenceCheck) follow(n Node, depth int) *source.Problem {
	const advice = "Give the definition a `type` of its own."
	key := n.Path.String()
	switch finished, seen := c.finished[key]; {
	case finished:
		return nil
	case seen:
		return c.problem(n.Path, fmt.Sprintf("`#%s` refers to itself.", key), advice)
	case depth > jsonv.MaxDepth:
		return c.problem(n.Path, fmt.Sprintf("References lead to each other past the limit of %d in a row.", jsonv.MaxDepth), advice)
	}
	if ref := n.Text("$ref"); ref != "" {
		if _, found := c.Resolve(ref); !found {
			return c.dangling(n.Path.Child("$ref"), ref)
		}
	}
	c.finished[key] = false
	for _, branch := range c.branches(n) {
		if problem := c.follow(branch, depth+1); problem != nil {
			return problem
		}
	}
	c.finished[key] = true
	c.pending = append(append(c.pending, n.Members("properties")...), n.Members("patternProperties")...)
	if items, ok := n.Child("items"); ok {
		c.pending = append(c.pending, items)
	}
	return nil
}

func (c *referenceCheck) dangling(at jsonv.Path, ref string) *source.Problem {
	definitions, _ := c.Document["definitions"].(map[string]any)
	suggestion := "Add it under `definitions`; other files are not read."
	if near := source.Nearest(ref[strings.LastIndex(ref, "/")+1:], jsonv.Keys(definitions)); near != "" {
		suggestion = fmt.Sprintf("Did you mean `#/definitions/%s`?", near)
	}
	return c.problem(at, fmt.Sprintf("The schema refers to `%s`, which it does not define.", ref), suggestion)
}
