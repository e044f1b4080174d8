// Package catalog finds the CloudFormation schema of a resource type.
//
// A catalog holds one or more sets of schemas, each under a version that never changes its content.
// Its files are IndexFile, and one for each set and type, named by File.
package catalog

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/ccplay/ccplay/core/internal/base/source"
)

// IndexFile holds the sets as JSON, oldest first.
const IndexFile = "index.json"

// Set is an index's entry for one set of schemas.
type Set struct {
	Version string `json:"version"`
	// Origin says in a few words where the schemas come from.
	Origin string `json:"origin"`
	// Types lists the last part of each type name under the rest: "Bucket" under "AWS::S3".
	Types map[string][]string `json:"types"`
}

// File names the file of a type's schema.
func File(version, cloudType string) string {
	return version + "/" + strings.ReplaceAll(cloudType, "::", "_") + ".json"
}

// Entry is one schema.
type Entry struct {
	Version, Origin string
	CloudType       string
	Text            string
}

// Catalog reads files when they are first needed and keeps them. It is safe for concurrent use.
type Catalog struct {
	read func(name string) ([]byte, error)

	mutex sync.Mutex
	// entries holds, under a type's key, its entry in each set that has it, oldest first.
	entries map[string][]Entry
}

// New returns a catalog whose files come from read. A failed read is tried again when next needed.
func New(read func(name string) ([]byte, error)) *Catalog { return &Catalog{read: read} }

// Lookup returns a type's schema from the set with the given version. Where there is no such set or
// it lacks the type, the newest set that has it answers. The type is in CloudFormation's or
// Terraform's spelling; case and the underscores after the service's name are not compared. The
// entry is empty for a type that the catalog lacks.
func (c *Catalog) Lookup(version, resourceType string) (Entry, *source.Problem) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if err := c.load(); err != nil {
		return Entry{}, unreadable("The schema catalog", err)
	}
	entries := c.entries[key(resourceType)]
	if len(entries) == 0 {
		return Entry{}, nil
	}
	entry := &entries[len(entries)-1]
	if i := slices.IndexFunc(entries, func(e Entry) bool { return e.Version == version }); i >= 0 {
		entry = &entries[i]
	}
	if entry.Text == "" {
		data, err := c.read(File(entry.Version, entry.CloudType))
		if err != nil {
			return Entry{}, unreadable("The schema of `"+entry.CloudType+"`", err)
		}
		entry.Text = string(data)
	}
	return *entry, nil
}

// Types lists the CloudFormation names of all types, sorted. It is empty when the index cannot be read.
func (c *Catalog) Types() []string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.load() != nil {
		return nil
	}
	return c.types()
}

func (c *Catalog) types() []string {
	types := make([]string, 0, len(c.entries))
	for _, entries := range c.entries {
		types = append(types, entries[len(entries)-1].CloudType)
	}
	slices.Sort(types)
	return types
}

func (c *Catalog) load() error {
	if c.entries != nil {
		return nil
	}
	data, err := c.read(IndexFile)
	if err != nil {
		return err
	}
	var sets []Set
	if err := json.Unmarshal(data, &sets); err != nil || len(sets) == 0 {
		return fmt.Errorf("its %s is damaged", IndexFile)
	}
	c.entries = map[string][]Entry{}
	for _, set := range sets {
		for service, names := range set.Types {
			for _, name := range names {
				entry := Entry{Version: set.Version, Origin: set.Origin, CloudType: service + "::" + name}
				k := key(entry.CloudType)
				c.entries[k] = append(c.entries[k], entry)
			}
		}
	}
	return nil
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

// Nearest returns the CloudFormation name that a type is most likely a misspelling of, or "".
func (c *Catalog) Nearest(resourceType string) string {
	// The provider's name is left out, or it would make any two short names look alike.
	withoutProvider := func(name string) string {
		_, rest, _ := strings.Cut(key(name), "_")
		return rest
	}
	types := c.Types()
	names := make([]string, len(types))
	for i, cloudType := range types {
		names[i] = withoutProvider(cloudType)
	}
	if i := slices.Index(names, source.Nearest(withoutProvider(resourceType), names)); i >= 0 {
		return types[i]
	}
	return ""
}

func unreadable(what string, err error) *source.Problem {
	return &source.Problem{
		Message:    fmt.Sprintf("%s could not be read: %v.", what, err),
		Suggestion: "Try again, or give the schema itself.",
	}
}
