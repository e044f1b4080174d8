package catalog

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/version"
)

// ByRelease is the version of the History. With a dash and a release after it, it means the History
// up to that release.
const ByRelease = "awscc"

// History says which types each release of the provider has, and which schema each used.
type History struct {
	// Releases are oldest first.
	Releases []string `json:"releases"`
	// Changes holds a word for each release at which a type changes, grouped as Set.Types is. A word is
	// the release's index, then "=" and an index if the schema is filed under another release, then
	// "!" if the type is Suppressed or "-" if it is Absent.
	Changes map[string]map[string]string `json:"changes"`
}

// Presence is whether a release has a type.
type Presence int

// Suppressed is a type that the release lists, with a schema, and makes no resource of.
const (
	Present Presence = iota
	Suppressed
	Absent
)

// Span is a type from one release until its next change.
type Span struct {
	From     string
	Presence Presence
	// Filed is the release under which the schema is stored.
	Filed string
}

// ReleaseFile names the file of the schema that a release has for a type. It never changes.
func ReleaseFile(release, cloudType string) string {
	return ByRelease + "/" + strings.TrimSuffix(fileName(cloudType), ".json") + "/" + release + ".json"
}

// Spans decodes one type's changes.
func (h *History) Spans(changes string) []Span {
	var spans []Span
	release := func(index string) string {
		i, _ := strconv.Atoi(index) // The index is ccplay's own; a damaged word reads as the first release.
		return h.Releases[max(0, min(i, len(h.Releases)-1))]
	}
	for word := range strings.FieldsSeq(changes) {
		from, filed, _ := strings.Cut(strings.TrimRight(word, "!-"), "=")
		s := Span{From: release(from), Filed: release(cmp.Or(filed, from))}
		switch word[len(word)-1] {
		case '!':
			s.Presence = Suppressed
		case '-':
			s.Presence, s.Filed = Absent, ""
		}
		spans = append(spans, s)
	}
	return spans
}

// Encode is the reverse of Spans.
func (h *History) Encode(spans []Span) string {
	words := make([]string, len(spans))
	for i, s := range spans {
		if words[i] = strconv.Itoa(slices.Index(h.Releases, s.From)); s.Filed != s.From && s.Filed != "" {
			words[i] += "=" + strconv.Itoa(slices.Index(h.Releases, s.Filed))
		}
		words[i] += [...]string{Suppressed: "!", Absent: "-"}[s.Presence]
	}
	return strings.Join(words, " ")
}

// At returns a type's span in a release.
func At(spans []Span, release string) Span {
	found := Span{Presence: Absent}
	for _, s := range spans {
		if version.Compare(s.From, release) <= 0 {
			found = s
		}
	}
	return found
}

func (h *History) at(changes string, index int) Span { return At(h.Spans(changes), h.Releases[index]) }

// index returns that of the last release that is not after this one, or -1. h may be nil.
func (h *History) index(release string) int {
	if h == nil || release == "" {
		return -1
	}
	i, found := slices.BinarySearchFunc(h.Releases, release, version.Compare)
	if found {
		return i
	}
	return i - 1
}

// ofRelease returns what a release has, or what the last one before it that is known has. The entry is
// empty if that says nothing, and there is no file for a type that is Absent.
func (c *Catalog) ofRelease(ix *index, m *member, release, resourceType string) (entry Entry, file string) {
	const origin = "the provider's repository"
	i := ix.history.index(release)
	isOwn := i >= 0 && ix.history.Releases[i] == release
	if file, presence := c.fetchedFile(release, resourceType); file != "" && !isOwn {
		entry = Entry{CloudType: cmp.Or(m.cloudType, resourceType), Version: ByRelease, Origin: origin, Release: release, Presence: presence}
		switch {
		case presence != Absent:
			return entry, file
		case m.cloudType == "":
			return Entry{Release: release}, ""
		}
		return entry, ""
	}
	if i < 0 {
		return Entry{}, ""
	}
	span := ix.history.at(m.changes, i)
	entry = Entry{CloudType: m.cloudType, Version: ByRelease, Origin: origin, Release: ix.history.Releases[i], Presence: span.Presence}
	switch {
	case !isOwn && span.Presence != Present, m.cloudType == "":
		return Entry{}, ""
	case !isOwn:
		entry.Version += "-" + entry.Release
	case span.Presence == Absent:
		return entry, ""
	}
	return entry, ReleaseFile(span.Filed, m.cloudType)
}

// Releases lists the releases whose schemas the catalog has, oldest first.
func (c *Catalog) Releases() []string {
	if ix, _ := c.load(); ix.history != nil {
		return ix.history.Releases
	}
	return nil
}

// Spans returns the history of one type. It is empty for a type that no release has.
func (c *Catalog) Spans(resourceType string) []Span {
	ix, _ := c.load()
	if m := ix.find(resourceType); ix.history != nil {
		return ix.history.Spans(m.changes)
	}
	return nil
}
