// Package survey runs every awscc instance of a configuration or a plan, ranks the outcomes and
// compares releases. Each function works on one instance, so that a caller can spread the work over
// workers or cut it into batches.
package survey

import (
	"path"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/importer"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

// LockFile is where terraform init notes the release of each provider.
const LockFile = ".terraform.lock.hcl"

// Instance is one resource instance, as a scenario of its own.
type Instance struct {
	Address, Type string
	// Former lists the addresses that moved blocks say it has had.
	Former []string
	// Planned is the action of a real plan, or empty.
	Planned terraform.Action
	// Range covers the header of its block. It and Site are nil where that is not known.
	Range    *source.Range
	Site     *config.Site
	Scenario scenario.Scenario
}

// Listing is what there is to run.
type Listing struct {
	Instances []Instance
	// Skipped says what is left out, such as a module that is not installed.
	Skipped []source.Problem
}

// Open makes a scenario of the configuration in one directory of a tree. It holds only the files and
// the given values that are used, and the release that the lock file names.
func Open(tree config.Tree, root string, given map[string]any) scenario.Scenario {
	files, used := config.Gather(tree, root, given)
	lock, _ := tree.Read(path.Join(root, LockFile))
	s := scenario.Scenario{Files: scenario.Files(files), Release: importer.LockedRelease(lock)}
	if root != "." {
		s.Root = root
	}
	if len(used) > 0 {
		s.Values = scenario.Doc(jsonv.Pretty(used))
	}
	return s
}

// List returns the awscc instances of a scenario's configuration, in the order of its files. What
// the scenario says of one resource alone, such as its state, stays with the one that it picks.
func List(e *engine.Engine, s scenario.Scenario) (Listing, []source.Problem) {
	s, problem := s.Clean()
	if problem != nil {
		return Listing{}, source.Problems(problem)
	}
	c, problems := e.Configuration(s)
	if problems != nil {
		return Listing{}, problems
	}
	all, problems := c.Instances()
	if problems != nil {
		return Listing{}, problems
	}
	shared := scenario.Scenario{
		Config: s.Config, Before: s.Before, Files: s.Files, BeforeFiles: s.BeforeFiles, Root: s.Root, Values: s.Values,
		Release: s.Release, Catalog: s.Catalog,
	}
	var picked *config.Resource
	if len(s.Changes(shared)) > 0 {
		sub, _ := e.Subject(s) // A scenario that picks nothing has nothing to keep.
		picked = sub.Instance
	}
	var listing Listing
	for i, skipped := range c.Skipped {
		if !Waives(c.SkippedSite(i), report.Finding{Code: NotChecked}) {
			listing.Skipped = append(listing.Skipped, skipped)
		}
	}
	for _, r := range all {
		if !awscc.IsType(r.Type) {
			continue
		}
		addresses := r.FormerAddresses()
		in := Instance{Address: addresses[0], Type: r.Type, Former: addresses[1:], Range: r.Range, Site: c.Site(r.Address), Scenario: shared}
		if r == picked {
			in.Scenario = s
		}
		in.Scenario.Resource = in.Address
		listing.Instances = append(listing.Instances, in)
	}
	return listing, nil
}
