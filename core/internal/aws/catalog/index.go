package catalog

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"sync"

	"github.com/ccplay/ccplay/core/internal/base/source"
)

// index is IndexFile as read. A service's types are worked out when one is first asked for, since a
// first verdict needs one of some thousands.
type index struct {
	sets    []Set
	history *History

	mutex     sync.Mutex
	byService map[string]map[string]*member
}

// member is a type's name and the sets that have it, oldest first.
type member struct {
	cloudType string
	sets      []*Set
	// changes is the type's entry in the History, if it has one.
	changes string
}

// load returns an empty index with a problem.
func (c *Catalog) load() (*index, *source.Problem) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.index != nil {
		return c.index, nil
	}
	ix := &index{}
	data, err := c.read(IndexFile)
	if err == nil && (json.Unmarshal(data, &ix.sets) != nil || len(ix.sets) == 0) {
		err = fmt.Errorf("its %s is damaged", IndexFile)
	}
	if err != nil {
		return &index{}, unreadable("The schema catalog", err)
	}
	for _, set := range ix.sets {
		ix.history = cmp.Or(set.History, ix.history)
	}
	c.index = ix
	return ix, nil
}

// find returns an empty member for a type that the catalog does not know.
func (ix *index) find(resourceType string) *member {
	k := key(resourceType)
	return cmp.Or(ix.members(k[:max(0, strings.LastIndex(k, "_"))])[k], &member{})
}

// members returns, by key, the types of the service with this key, or of all for "".
func (ix *index) members(serviceKey string) map[string]*member {
	ix.mutex.Lock()
	defer ix.mutex.Unlock()
	if found := ix.byService[serviceKey]; found != nil {
		return found
	}
	found := map[string]*member{}
	enter := func(service, name string) *member {
		k := key(service + "::" + name)
		found[k] = cmp.Or(found[k], &member{cloudType: service + "::" + name})
		return found[k]
	}
	isWanted := func(service string) bool { return serviceKey == "" || key(service) == serviceKey }
	for i, set := range ix.sets {
		for service, names := range set.Types {
			if isWanted(service) {
				for _, name := range names {
					m := enter(service, name)
					m.sets = append(m.sets, &ix.sets[i])
				}
			}
		}
	}
	for service, names := range cmp.Or(ix.history, &History{}).Changes {
		if isWanted(service) {
			for name, changes := range names {
				enter(service, name).changes = changes
			}
		}
	}
	if ix.byService == nil {
		ix.byService = map[string]map[string]*member{}
	}
	if len(found) > 0 {
		ix.byService[serviceKey] = found
	}
	return found
}

// key reduces both spellings of a type to one: "awscc_s3_bucketpolicy".
func key(resourceType string) string {
	parts := strings.SplitN(strings.ReplaceAll(strings.ToLower(resourceType), "::", "_"), "_", 3)
	if len(parts) == 3 {
		parts[2] = strings.ReplaceAll(parts[2], "_", "")
	}
	if strings.HasPrefix(strings.ToLower(resourceType), "aws::") {
		parts[0] = "awscc"
	}
	return strings.Join(parts, "_")
}
