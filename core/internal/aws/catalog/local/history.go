package local

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/ccplay/ccplay/core/internal/aws/catalog"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/version"
)

const (
	// oldestRelease is the first that ccplay models.
	oldestRelease = "0.52.0"
	// objectsFile says under which release each of the repository's objects is filed already.
	objectsFile   = catalog.ByRelease + "/objects.json"
	progressEvery = 10
	batchSize     = 1000

	historyNotice = "These are AWS's resource schemas, unchanged, as each release of\n" + catalog.Repository +
		"\nhas them. That repository is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/\n"
)

// historyBuilder adds releases to a History.
type historyBuilder struct {
	*repository
	out      string
	progress func(string)
	// states holds each type's state in each release that lists it.
	states map[string]map[string]catalog.Span
	// filed is the content of objectsFile, by type and object.
	filed map[string]string
	// objects and paths are the schemas still to write.
	objects, paths []string
}

// addHistory returns old with the releases of a repository that it lacks, whose schemas it writes.
func addHistory(dir, source string, old *catalog.History, progress func(string)) (catalog.Set, error) {
	r, err := openRepository(source)
	defer r.close()
	if err != nil {
		return catalog.Set{}, err
	}
	releases, err := r.releases()
	if err != nil {
		return catalog.Set{}, err
	}
	releases = slices.DeleteFunc(releases, func(release string) bool { return version.Compare(release, oldestRelease) < 0 })
	if len(releases) == 0 {
		return catalog.Set{}, r.lacks("it has no tag of a release, such as v" + oldestRelease)
	}
	b := &historyBuilder{repository: r, out: dir, progress: progress, states: map[string]map[string]catalog.Span{}, filed: map[string]string{}}
	for service, names := range old.Changes {
		for name, changes := range names {
			spans := old.Spans(changes)
			for _, release := range old.Releases {
				b.note(service+"::"+name, release, catalog.At(spans, release))
			}
		}
	}
	releases = slices.DeleteFunc(releases, func(release string) bool { return slices.Contains(old.Releases, release) })
	if len(releases) > 0 {
		if err := b.add(releases); err != nil {
			return catalog.Set{}, err
		}
	}
	progress(fmt.Sprintf("Added %s and %s.", prose.Count(len(releases), "release"), prose.Count(len(b.objects), "schema")))
	history := b.history(slices.SortedFunc(slices.Values(slices.Concat(old.Releases, releases)), version.Compare))
	return catalog.Set{Version: catalog.ByRelease, Origin: "each release's own schemas, from the provider's repository", History: history}, nil
}

// lacks words why a repository is not the provider's. A directory may then still be one of schemas.
func (r *repository) lacks(why string) error {
	if _, err := os.Stat(filepath.Join(r.dir, catalog.ListingPath)); r.dir == r.source && err != nil {
		return errNoRepository
	}
	return errors.New(why)
}

func (b *historyBuilder) note(cloudType, release string, state catalog.Span) {
	if b.states[cloudType] == nil {
		b.states[cloudType] = map[string]catalog.Span{}
	}
	b.states[cloudType][release] = state
}

func (b *historyBuilder) add(releases []string) error {
	b.progress("Fetching " + prose.Count(len(releases), "release"))
	if err := errors.Join(readJSON(filepath.Join(b.out, objectsFile), &b.filed), b.fetch(releases)); err != nil {
		return err
	}
	trees, listings := make([]map[string]string, len(releases)), make([]string, len(releases))
	for i, release := range releases {
		var err error
		if trees[i], err = b.files(release); err != nil {
			return err
		}
		if listings[i] = trees[i][catalog.ListingPath]; listings[i] == "" {
			return b.lacks("v" + release + " has no " + catalog.ListingPath)
		}
	}
	texts, err := b.read(listings)
	if err != nil {
		return err
	}
	for i, release := range releases {
		if i%progressEvery == 0 {
			b.progress(fmt.Sprintf("Reading release %d of %d, %s", i+1, len(releases), release))
		}
		if err := b.addRelease(release, texts[i], trees[i]); err != nil {
			return fmt.Errorf("v%s: %w", release, err)
		}
	}
	return b.writeSchemas()
}

func (b *historyBuilder) addRelease(release string, listing []byte, tree map[string]string) error {
	types, err := catalog.ReadListing(listing)
	for _, cloudType := range jsonv.Keys(types) {
		object := tree[catalog.SchemaPath(cloudType)]
		if object == "" {
			continue // The provider cannot have been built with it.
		}
		id := cloudType + " " + object
		if b.filed[id] == "" {
			b.filed[id] = release
			b.objects, b.paths = append(b.objects, object), append(b.paths, catalog.ReleaseFile(release, cloudType))
		}
		b.note(cloudType, release, catalog.Span{Presence: types[cloudType], Filed: b.filed[id]})
	}
	return err
}

func (b *historyBuilder) writeSchemas() error {
	for from := 0; from < len(b.objects); from += batchSize {
		b.progress(fmt.Sprintf("Writing schema %d of %d", from+1, len(b.objects)))
		texts, err := b.read(b.objects[from:min(from+batchSize, len(b.objects))])
		for i, text := range texts {
			err = cmp.Or(err, writeFile(filepath.Join(b.out, b.paths[from+i]), text))
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(writeFile(filepath.Join(b.out, catalog.ByRelease, "NOTICE"), []byte(historyNotice)), writeJSON(filepath.Join(b.out, objectsFile), b.filed))
}

func (b *historyBuilder) history(releases []string) *catalog.History {
	h := &catalog.History{Releases: releases, Changes: map[string]map[string]string{}}
	for cloudType, states := range b.states {
		var spans []catalog.Span
		last := catalog.Span{Presence: catalog.Absent}
		for _, release := range releases {
			state, listed := states[release]
			if !listed {
				state.Presence = catalog.Absent
			}
			if state.From = release; state.Presence != last.Presence || state.Filed != last.Filed {
				spans, last = append(spans, state), state
			}
		}
		service, name := splitType(cloudType)
		if h.Changes[service] == nil {
			h.Changes[service] = map[string]string{}
		}
		h.Changes[service][name] = h.Encode(spans)
	}
	return h
}
