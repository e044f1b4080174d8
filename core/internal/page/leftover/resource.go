package leftover

import (
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

// resource is what tells one resource of a config from another.
type resource struct {
	*engine.Subject
	// isKnown is true when the provider has a schema for it.
	isKnown bool
	leaves  map[values.Leaf]bool
	// identifier is empty when the config leaves it to AWS.
	identifier string
}

// resourceOf returns nil when the scenario's config has no resource to run.
func resourceOf(e *engine.Engine, s scenario.Scenario) *resource {
	sub, problems := e.Subject(s)
	if sub.Instance == nil {
		return nil
	}
	v, _ := sub.Instance.Loosely()
	r := &resource{Subject: sub, isKnown: problems == nil, leaves: values.Leaves(v)}
	if sub.AWSCC != nil {
		for _, name := range sub.AWSCC.IdentifierNames() {
			if !v.Type().HasAttribute(name) || !values.Present(v.GetAttr(name)) {
				r.identifier = ""
				break
			}
			r.identifier += values.Text(v.GetAttr(name))
		}
	}
	return r
}

// earlierResourceOf is resourceOf for the scenario's before.
func earlierResourceOf(e *engine.Engine, s scenario.Scenario) *resource {
	return resourceOf(e, s.With(map[string]string{"config": s.Before, "files": ""}))
}

func (r *resource) address() string { return r.Instance.String() }

// isAmong reports whether the config of other still declares r.
func (r *resource) isAmong(other *resource) bool {
	return slices.ContainsFunc(other.Choices, func(c *config.Resource) bool { return c.String() == r.address() })
}

// turnsInto reports whether next is another resource, and not r edited or renamed.
func (r *resource) turnsInto(next *resource) bool {
	switch {
	case r.Instance.Type != next.Instance.Type:
		// A type that no catalog has may be half typed.
		return r.AWSCC != nil && next.isKnown || r.isRewrittenAs(next)
	case r.address() != next.address() && r.isAmong(next):
		return true
	case r.identifier != "" && r.identifier == next.identifier:
		return false
	case r.address() != next.address() && r.identifier != next.identifier:
		return true
	}
	return r.isRewrittenAs(next)
}

// isRewrittenAs reports whether most values have gone at once. Changing one value is an ordinary edit,
// and so is deleting many, as long as the address and the identifier stay.
func (r *resource) isRewrittenAs(next *resource) bool {
	kept := 0
	for leaf := range r.leaves {
		if next.leaves[leaf] {
			kept++
		}
	}
	gone, added := len(r.leaves)-kept, len(next.leaves)-kept
	if r.address() != next.address() {
		return gone > kept
	}
	return gone > max(kept, 1) && (added > 0 || r.identifier != next.identifier)
}

// shortestTelling is the length from which a value is unlikely to be in a text by chance, and
// mostCompared bounds the searches of one text.
const shortestTelling, mostCompared = 3, 2000

// echoes counts the resource's values that a text of any format holds.
func (r *resource) echoes(text string) (count int) {
	var texts []string
	for leaf := range r.leaves {
		if len(leaf.Text) >= shortestTelling {
			texts = append(texts, leaf.Text)
		}
	}
	slices.Sort(texts)
	texts = slices.Compact(texts)
	for _, value := range texts[:min(len(texts), mostCompared)] {
		if strings.Contains(text, value) {
			count++
		}
	}
	return count
}
