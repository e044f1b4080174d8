// Command site builds the catalog and prints the site's manifest.
//
//	site CATALOG EXAMPLES [SCHEMAS...]
//
// CATALOG is the directory to build in, and each of SCHEMAS a directory or zip file to add to it.
package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/ccplay/ccplay/core/internal/aws/catalog"
	"github.com/ccplay/ccplay/core/internal/aws/catalog/local"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/scenario/example"
)

// firstExample is what the page opens on.
const firstExample = "tags-remove-three"

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: site CATALOG EXAMPLES [SCHEMAS...]")
	}
	site, err := build(os.Args[1], os.Args[2], os.Args[3:])
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(site)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func build(catalogDir, examplesDir string, additions []string) (*Site, error) {
	sets, err := local.Build(catalogDir, additions, func(text string) { log.Print(text) })
	if err != nil {
		return nil, err
	}
	site := &Site{Catalog: sets[len(sets)-1].Version}
	if len(sets) > 1 {
		log.Printf("The catalog has %d sets of schemas; the newest is %s.", len(sets), site.Catalog)
	}
	for _, release := range awscc.Releases() {
		site.Releases = append(site.Releases, SiteRelease(release))
	}
	if site.Examples, err = gallery(examplesDir); err != nil {
		return nil, err
	}
	e := engine.New(catalog.New(func(name string) ([]byte, error) {
		if name != catalog.IndexFile {
			site.Schemas = append(site.Schemas, name)
		}
		return os.ReadFile(filepath.Join(catalogDir, name))
	}))
	for i, entry := range site.Examples {
		// Every example runs, which shows what schemas the gallery needs offline.
		isFirst := entry.ID == firstExample
		r := page.Run(e, entry.Scenario, isFirst)
		if site.Examples[i].Errors = errorTexts(r); isFirst {
			site.First = SiteFirst{ID: entry.ID, Report: *r}
		}
	}
	if site.First.ID == "" {
		return nil, fmt.Errorf("%s has no example %s", examplesDir, firstExample)
	}
	return site, nil
}

func gallery(dir string) ([]SiteExample, error) {
	folders, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var entries []SiteExample
	order := map[string]int{}
	for _, folder := range folders {
		if !folder.IsDir() {
			continue
		}
		e, err := example.Load(os.DirFS(filepath.Join(dir, folder.Name())))
		if err != nil {
			return nil, fmt.Errorf("example %s: %w", folder.Name(), err)
		}
		if e.Meta.Group == "" && e.Meta.VariantOf == "" {
			continue // It serves only as a test.
		}
		order[folder.Name()] = e.Meta.Order
		entries = append(entries, SiteExample{
			ID: folder.Name(), Title: e.Meta.Title, Summary: e.Meta.Summary, Group: e.Meta.Group,
			VariantOf: e.Meta.VariantOf, Source: e.Meta.Source, Scenario: e.Scenario.Readable(),
		})
	}
	slices.SortStableFunc(entries, func(a, b SiteExample) int { return cmp.Compare(order[a.ID], order[b.ID]) })
	return entries, nil
}
