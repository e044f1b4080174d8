// Package project opens a folder or a zip for the page, and makes the table of its instances.
package project

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/scenario/example"
	"github.com/ccplay/ccplay/core/internal/survey"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

// mostRoots bounds the directories that are tried as the root module.
const mostRoots = 100

// Open makes a scenario of a folder. names and files are those of its files that the page has sent.
func Open(e *engine.Engine, folder protocol.Folder, names []string, files [][]byte) (*protocol.Opened, *source.Problem) {
	var problem *source.Problem
	u := fromFolder(folder.Paths, names, files)
	if folder.Paths == nil {
		if u, problem = fromZip(slices.Concat(files...)); problem != nil {
			return nil, problem
		}
	}
	opened := &protocol.Opened{}
	if slices.Contains(u.Names("."), "example.json") && !slices.ContainsFunc(u.Names("."), isForeignConfig) {
		opened.NeedBytes = scenario.MaxFile + 1
		loaded, err := example.Load(exampleFiles{u, opened.NeedBytes})
		opened.Scenario, problem = &loaded.Scenario, source.AsProblem(err)
	} else {
		opened.NeedBytes = maxText + 1
		problem = openConfiguration(e, u, folder, opened)
	}
	if u.problem == nil && len(u.missing) > 0 {
		return &protocol.Opened{Need: slices.Sorted(maps.Keys(u.missing)), NeedBytes: opened.NeedBytes}, nil
	}
	if problem = cmp.Or(u.problem, problem); problem == nil && opened.Scenario != nil {
		_, problem = opened.Scenario.Clean()
	}
	if problem != nil {
		return nil, problem
	}
	return opened, nil
}

// isForeignConfig tells a module that happens to have an example.json from an example's folder.
func isForeignConfig(name string) bool {
	return config.IsConfigFile(name) && name != example.FileName("config") && name != example.FileName("before")
}

func openConfiguration(e *engine.Engine, u *upload, folder protocol.Folder, opened *protocol.Opened) *source.Problem {
	dirs := u.moduleDirectories()
	if len(dirs) == 0 || u.problem != nil || len(u.missing) > 0 {
		return nil
	}
	opened.Roots = roots(e, u, dirs)
	root := opened.Roots[0]
	if slices.Contains(dirs, folder.Root) {
		root = folder.Root
	}
	opened.VarFiles = u.varFiles(root, opened.Roots)
	given := map[string]any{}
	if folder.VarFile != "" {
		text, _ := u.Read(folder.VarFile)
		set, problems := config.ReadVariables(&source.Text{Input: "files", File: folder.VarFile, Body: text})
		if problems != nil {
			return &source.Problem{Message: fmt.Sprintf("`%s` cannot be read. %s", folder.VarFile, problems[0].Message)}
		}
		for name, value := range set {
			given["var."+name] = value
		}
	}
	opened.Scenario = new(survey.Open(u, root, given))
	return nil
}

// moduleDirectories lists those that hold configuration and that no tool has installed, outermost first.
// It reads all that every configuration may need, so that the page can send it at once.
func (u *upload) moduleDirectories() (dirs []string) {
	for _, name := range slices.Sorted(maps.Keys(u.MapTree)) {
		if !config.IsConfigFile(name) && !isVarFile(name) && path.Base(name) != survey.LockFile || isInstalled(name) {
			continue
		}
		if u.Read(name); config.IsConfigFile(name) {
			dirs = append(dirs, path.Dir(name))
		}
	}
	depth := func(dir string) int { return strings.Count(path.Join("top", dir), "/") }
	slices.SortFunc(dirs, func(a, b string) int { return cmp.Or(cmp.Compare(depth(a), depth(b)), cmp.Compare(a, b)) })
	return slices.Compact(dirs)
}

// isInstalled reports whether a file lies in a hidden directory, such as .terraform.
func isInstalled(name string) bool {
	return strings.Contains(path.Dir("/"+name), "/.")
}

func isVarFile(name string) bool {
	return strings.HasSuffix(strings.TrimSuffix(name, ".json"), ".tfvars")
}

// roots lists the directories that are worth opening, the likeliest first. A module that another calls
// is none, since its caller sets its variables. The top is always on offer, if it is a module.
func roots(e *engine.Engine, u *upload, dirs []string) []string {
	called, instances := map[string]bool{}, map[string]int{}
	var found []string
	for _, dir := range dirs {
		if called[dir] || len(instances) == mostRoots {
			continue
		}
		s := survey.Open(u, dir, nil)
		for name := range s.Files {
			if config.IsConfigFile(name) && path.Dir(name) != dir {
				called[path.Dir(name)] = true
			}
		}
		// A directory that does not load is on offer, so that its problem can be seen.
		listing, problems := survey.List(e, s)
		if instances[dir] = len(listing.Instances); instances[dir] > 0 || problems != nil {
			found = append(found, dir)
		}
	}
	found = slices.DeleteFunc(found, func(dir string) bool { return called[dir] })
	others := found
	if len(found) > 0 && found[0] == "." {
		others = found[1:]
	}
	slices.SortStableFunc(others, func(a, b string) int { return cmp.Compare(instances[b], instances[a]) })
	if len(found) == 0 || dirs[0] == "." && found[0] != "." {
		found = append(found, dirs[0])
	}
	return found
}

// varFiles lists the tfvars files that Terraform reads only when asked, less those beside another root.
func (u *upload) varFiles(root string, roots []string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(u.MapTree)), func(name string) bool {
		dir, base := path.Dir(name), strings.TrimSuffix(path.Base(name), ".json")
		isAutomatic := base == "terraform.tfvars" || strings.HasSuffix(base, ".auto.tfvars")
		return !isVarFile(name) || isInstalled(name) || dir == root && isAutomatic || dir != root && dir != "." && slices.Contains(roots, dir)
	})
}
