package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
)

// identity is as much as is known of which resource something concerns. kind is its Terraform type.
type identity struct{ address, kind, cloudType, identifier string }

// ofType takes a type in either spelling.
func ofType(name string) identity {
	if strings.Count(name, "::") == 2 {
		return identity{kind: awscc.TypeName(name), cloudType: name}
	}
	return identity{kind: name}
}

func differ(a, b string) bool { return a != "" && b != "" && a != b }

func (a identity) contradicts(b identity) bool {
	return differ(a.kind, b.kind) || differ(a.identifier, b.identifier) || differ(localAddress(a.address), localAddress(b.address))
}

// withoutKeys removes every instance key from an address.
func withoutKeys(address string) string {
	var b strings.Builder
	for {
		before, key, found := strings.Cut(address, "[")
		if b.WriteString(before); !found {
			return b.String()
		}
		closing := "]"
		if strings.HasPrefix(key, `"`) {
			closing = `"]`
		}
		_, address, _ = strings.Cut(key, closing)
	}
}

// localAddress is the type and name in an address, without modules or keys.
func localAddress(address string) string {
	steps := strings.Split(withoutKeys(address), ".")
	return strings.Join(steps[max(0, len(steps)-2):], ".")
}

func typeOfAddress(address string) string {
	kind, _, found := strings.Cut(localAddress(address), ".")
	if !found || kind == "module" || strings.Contains(kind, " ") {
		return ""
	}
	return kind
}

// interest ranks resources for the choice that is made unasked.
type interest int

const (
	unchanged interest = iota
	created
	updated
	failed
)

// sighting is what one file says of one resource.
type sighting struct {
	identity
	parts    []part
	interest interest
	// declared is true for a block of HCL, and request for a create or update that was sent.
	declared, request bool
	// wholeType is true for what holds for every resource of the type.
	wholeType bool
	failure   string
	planned   *change
	// values and model hold the resource's values, as HCL or JSON, to tell it from others of its type.
	values string
	model  func() string
}

func (s *sighting) add(p part) { s.parts = append(s.parts, p) }

// resource is all the sightings of one resource.
type resource struct {
	identity
	// label is how the list of choices shows it.
	label     string
	interest  interest
	sightings []*sighting
	// block is the address of its block in the HCL, or "".
	block string
}

func (r *resource) add(s *sighting) {
	r.sightings, r.interest = append(r.sightings, s), max(r.interest, s.interest)
	r.address, r.kind = cmp.Or(r.address, s.address), cmp.Or(r.kind, s.kind)
	r.cloudType, r.identifier = cmp.Or(r.cloudType, s.cloudType), cmp.Or(r.identifier, s.identifier)
	if s.declared {
		r.block = s.address
	}
}

// maxComparisons bounds the work of telling resources of one type apart by their values.
const maxComparisons = 5000

// matcher groups sightings by resource.
type matcher struct {
	resources    []*resource
	byAddress    map[string]*resource
	byIdentifier map[[2]string]*resource
	// nameless lists by type the resources that were met without an identifier, and all every one.
	nameless, all map[string][]*resource
	comparisons   int
}

// group returns the resources, and the sightings that could concern any of them.
func group(sightings, declared []*sighting) (resources []*resource, general []*sighting) {
	m := &matcher{
		byAddress: map[string]*resource{}, byIdentifier: map[[2]string]*resource{},
		nameless: map[string][]*resource{}, all: map[string][]*resource{},
	}
	var addressless []*sighting
	for _, s := range sightings {
		switch {
		case s.wholeType || s.kind == "":
			general = append(general, s)
		case s.address == "":
			addressless = append(addressless, s)
		default:
			m.join(m.byAddress[s.address], s)
		}
	}
	m.joinBlocks(declared)
	for _, s := range addressless {
		m.join(m.find(s), s)
	}
	m.label()
	return m.resources, general
}

func (m *matcher) join(r *resource, s *sighting) {
	if r == nil {
		r = &resource{}
		m.resources, m.all[s.kind] = append(m.resources, r), append(m.all[s.kind], r)
		if s.identifier == "" {
			m.nameless[s.kind] = append(m.nameless[s.kind], r)
		}
	}
	r.add(s)
	if r.address != "" {
		m.byAddress[r.address] = r
	}
	if s.identifier != "" {
		m.byIdentifier[[2]string{s.kind, s.identifier}] = r
	}
}

// joinBlocks gives each block to the resource at its address. A block whose instances are not
// known, or a module's, serves every resource of its type and name.
func (m *matcher) joinBlocks(declared []*sighting) {
	blocks := map[string]*sighting{}
	for _, s := range declared {
		if blocks[s.address] = s; blocks[localAddress(s.address)] == nil {
			blocks[localAddress(s.address)] = s
		}
	}
	served := map[*sighting]bool{}
	for _, r := range m.resources {
		local := localAddress(r.address)
		instance := r.address[max(0, strings.LastIndex(r.address, local)):]
		if s := cmp.Or(blocks[instance], blocks[local]); s != nil {
			r.add(s)
			served[s] = true
		}
	}
	for _, s := range declared {
		if !served[s] {
			m.join(m.byAddress[s.address], s)
		}
	}
}

// find returns the resource that a sighting with no address concerns, or nil if that is not clear.
func (m *matcher) find(s *sighting) *resource {
	candidates := m.all[s.kind]
	if s.identifier != "" {
		if r := m.byIdentifier[[2]string{s.kind, s.identifier}]; r != nil {
			return r
		}
		candidates = m.nameless[s.kind]
	}
	if m.comparisons += len(candidates); m.comparisons > maxComparisons {
		return nil
	}
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(r *resource) bool {
		return r.contradicts(s.identity) || s.request && slices.ContainsFunc(r.sightings, func(other *sighting) bool {
			return other.request && other.parts[0].file == s.parts[0].file
		})
	})
	if len(candidates) == 1 && candidates[0].address == "" {
		return candidates[0]
	}
	var best *resource
	top, texts := -1, s.texts()
	for _, r := range candidates {
		if score := r.resemblance(s, texts); score > top {
			best, top = r, score
		} else if score == top {
			best = nil
		}
	}
	return best
}

// texts lists the strings in a sighting's model, each in quotes.
func (s *sighting) texts() []string {
	const most = 100
	texts := []string{jsonv.Compact(s.identifier)}
	document := s.values
	if s.model != nil {
		document = s.model()
	}
	v, _ := jsonv.Decode(document)
	jsonv.Walk(v, func(_ jsonv.Path, v any) bool {
		if _, ok := v.(string); ok {
			texts = append(texts, jsonv.Compact(v))
		}
		return len(texts) < most
	})
	return texts
}

// resemblance counts what a resource has in common with a sighting. The same error counts most.
func (r *resource) resemblance(s *sighting, texts []string) int {
	score := 0
	for _, other := range r.sightings {
		if s.failure != "" && other.failure == s.failure {
			score += len(texts)
		}
		if other.planned != nil && other.values == "" {
			other.values = jsonv.Compact(other.planned.after)
		}
		for _, text := range texts {
			if strings.Contains(other.values, text) {
				score++
			}
		}
	}
	return score
}

func (m *matcher) label() {
	taken := map[string]int{}
	for _, r := range m.resources {
		r.label = r.address
		if r.label == "" {
			if r.label = r.kind; r.identifier != "" {
				r.label += " (" + r.identifier + ")"
			}
		}
		r.label = strings.TrimSpace(r.label)
		if taken[r.label]++; taken[r.label] > 1 {
			r.label += fmt.Sprintf(" #%d", taken[r.label])
		}
	}
}
