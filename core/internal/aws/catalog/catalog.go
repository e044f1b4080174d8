// Package catalog finds the CloudFormation schema of a resource type.
//
// A catalog holds sets of schemas, each under a version that never changes its content. It may also
// hold the provider's History: which types each release has, and which schema each used. Its files
// are IndexFile and one for each schema.
package catalog

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/version"
)

// IndexFile holds the sets as JSON, oldest first.
const IndexFile = "index.json"

// Set is an index's entry for one set of schemas, or for the History.
type Set struct {
	Version string `json:"version"`
	// Origin says in a few words where the schemas come from.
	Origin string `json:"origin"`
	// Types lists the last part of each type name under the rest: "Bucket" under "AWS::S3".
	Types map[string][]string `json:"types"`
	*History
}

// File names the file of a type's schema in a set.
func File(set, cloudType string) string { return set + "/" + fileName(cloudType) }

func fileName(cloudType string) string { return strings.ReplaceAll(cloudType, "::", "_") + ".json" }

// Entry is one schema. It is empty for a type that the catalog does not know.
type Entry struct {
	CloudType string
	Text      string
	// Version names what a later lookup must ask for to get the same.
	Version, Origin string
	// Release is set when the entry is what that release of the provider has. Presence then says
	// whether it has the type at all.
	Release  string
	Presence Presence
}

// Catalog reads files when they are first needed. It is safe for concurrent use.
type Catalog struct {
	read func(name string) ([]byte, error)

	mutex sync.Mutex
	index *index
	// texts holds the schemas that were read last.
	texts map[string]string
	// fetched holds, by release and key, the files that FetchedFile names.
	fetched map[[2]string]string
}

// mostTexts bounds the schemas that are kept.
const mostTexts = 64

// New returns a catalog whose files come from read. A failed read is tried again when next needed.
func New(read func(name string) ([]byte, error)) *Catalog {
	return &Catalog{read: read, texts: map[string]string{}}
}

// Lookup returns the schema of a type for a release of the provider. That is the release's own where
// the catalog has it, unless set names one of the catalog's sets. Otherwise the nearest stands in.
//
// The type is in CloudFormation's or Terraform's spelling; case and the underscores after the
// service's name are not compared.
func (c *Catalog) Lookup(set, release, resourceType string) (Entry, *source.Problem) {
	ix, problem := c.load()
	if problem != nil {
		return Entry{}, problem
	}
	m := ix.find(resourceType)
	if i := slices.IndexFunc(m.sets, func(s *Set) bool { return s.Version == set }); i >= 0 {
		return c.fromSet(m, m.sets[i])
	}
	if pinned, ok := strings.CutPrefix(set, ByRelease+"-"); ok && version.Compare(pinned, release) < 0 {
		release = pinned
	}
	if entry, file := c.ofRelease(ix, m, release, resourceType); file != "" {
		return c.withText(entry, file)
	} else if entry.Release != "" {
		return entry, nil
	}
	if len(m.sets) == 0 {
		return Entry{}, nil
	}
	return c.fromSet(m, m.sets[len(m.sets)-1])
}

// Newest returns a type's schema from the newest set that has it, whatever the History says.
func (c *Catalog) Newest(resourceType string) (Entry, *source.Problem) {
	return c.Lookup("", "", resourceType)
}

func (c *Catalog) fromSet(m *member, s *Set) (Entry, *source.Problem) {
	return c.withText(Entry{CloudType: m.cloudType, Version: s.Version, Origin: s.Origin}, File(s.Version, m.cloudType))
}

func (c *Catalog) withText(entry Entry, file string) (Entry, *source.Problem) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.texts[file] == "" {
		data, err := c.read(file)
		if err != nil {
			return Entry{}, unreadable("The schema of `"+entry.CloudType+"`", err)
		}
		if len(c.texts) == mostTexts {
			clear(c.texts)
		}
		c.texts[file] = string(data)
	}
	entry.Text = c.texts[file]
	return entry, nil
}

// Sets returns the index.
func (c *Catalog) Sets() ([]Set, *source.Problem) {
	ix, problem := c.load()
	return ix.sets, problem
}

// Types lists the CloudFormation names of a release's types, sorted. Where the History does not say,
// it lists all that any set has. It is empty when the index cannot be read.
func (c *Catalog) Types(release string) []string {
	ix, _ := c.load()
	known := ix.history.index(release)
	var types []string
	for _, m := range ix.members("") {
		if known >= 0 && ix.history.at(m.changes, known).Presence == Present || known < 0 && len(m.sets) > 0 {
			types = append(types, m.cloudType)
		}
	}
	slices.Sort(types)
	return types
}

// Nearest returns the CloudFormation name that a type is most likely a misspelling of, or "".
func (c *Catalog) Nearest(release, resourceType string) string {
	// The provider's name is left out, or it would make any two short names look alike.
	withoutProvider := func(name string) string {
		_, rest, _ := strings.Cut(key(name), "_")
		return rest
	}
	types := slices.Concat(c.Types(release), c.Types(""))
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
