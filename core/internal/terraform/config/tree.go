package config

import (
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// NotText is the text of a file that is there, but whose content is not at hand.
const NotText = "\x00"

// Tree is the files of a project. Paths have forward slashes, and start from its top.
type Tree interface {
	// Names lists the files directly in a directory. The directory is one that is read as a module,
	// which makes it part of the project.
	Names(dir string) []string
	// Under lists the files at any depth in a directory, by their paths from it.
	Under(dir string) []string
	Read(path string) (text string, found bool)
	// Holds reports whether a path lies in the project, whether or not anything is there.
	Holds(path string) bool
}

// MapTree is a Tree in memory.
type MapTree map[string]string

// Names implements Tree.
func (t MapTree) Names(dir string) []string {
	return slices.DeleteFunc(t.Under(dir), func(name string) bool { return strings.Contains(name, "/") })
}

// Under implements Tree.
func (t MapTree) Under(dir string) []string {
	var names []string
	for file := range t {
		if name, ok := strings.CutPrefix(file, dir+"/"); ok || dir == "." {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Read implements Tree.
func (t MapTree) Read(path string) (string, bool) {
	text, found := t[path]
	return text, found
}

// Holds implements Tree.
func (MapTree) Holds(path string) bool { return fs.ValidPath(path) }

// workingDirectory is a Tree as the file functions see it: from the root module.
type workingDirectory struct {
	tree Tree
	root string
}

func (w workingDirectory) resolve(name string) (string, bool) {
	full := path.Join(w.root, name)
	return full, !path.IsAbs(name) && !strings.HasPrefix(name, "~") && w.tree.Holds(full)
}

func (w workingDirectory) Read(name string) (string, bool) {
	full, ok := w.resolve(name)
	if !ok {
		return "", false
	}
	text, found := w.tree.Read(full)
	return text, found && text != NotText
}

func (w workingDirectory) Exists(name string) (exists, ok bool) {
	full, ok := w.resolve(name)
	if ok {
		_, exists = w.tree.Read(full)
	}
	return exists, ok
}

func (w workingDirectory) List(dir string, keep func(string) bool) ([]string, bool) {
	full, ok := w.resolve(dir)
	if !ok {
		return nil, false
	}
	if _, tooMany := w.tree.Read(path.Join(full, unlisted)); tooMany {
		return nil, false
	}
	names := slices.DeleteFunc(w.tree.Under(full), func(name string) bool { return !keep(name) })
	if r, gathers := w.tree.(recorder); gathers {
		return names, r.list(full, names)
	}
	return names, true
}

// recorder is a Tree that keeps what is read.
type recorder struct {
	Tree
	read MapTree
}

func (r recorder) Read(path string) (text string, found bool) {
	if text, found = r.read[path]; !found || text == NotText {
		if fresh, ok := r.Tree.Read(path); ok {
			text, found, r.read[path] = fresh, true, fresh
		}
	}
	return text, found
}

// A directory in which fileset finds more than mostListed files is gathered as the one file unlisted,
// and its listing is a placeholder. A website's files are then no reason to refuse its bucket.
const (
	mostListed = 500
	unlisted   = ".ccplay-unlisted"
)

// list keeps the names of files whose text may not be needed.
func (r recorder) list(dir string, names []string) (kept bool) {
	if kept = len(names) <= mostListed; !kept {
		names = []string{unlisted}
	}
	for _, name := range names {
		if _, found := r.read[path.Join(dir, name)]; !found {
			r.read[path.Join(dir, name)] = NotText
		}
	}
	return kept
}

// Gather returns the files of a tree that the configuration in root uses. It also returns those of
// the given values that it uses, with each attribute of a resource under its own expression. A
// configuration with problems gives the files that show them.
func Gather(tree Tree, root string, given map[string]any) (MapTree, map[string]any) {
	files := recorder{tree, MapTree{}}
	c, problems := new(Loader).Load(Source{Tree: files, Root: root, Given: given})
	if problems != nil {
		return files.read, nil
	}
	c.used = map[string]any{}
	callsFiles := slices.ContainsFunc(slices.Collect(maps.Values(files.read)), fileCall.MatchString)
	if len(given) > 0 || callsFiles {
		instances, _ := c.Instances()
		for _, r := range instances {
			r.Loosely()
		}
	}
	return files.read, c.used
}

var fileCall = regexp.MustCompile(`file\w*\s*\(`)
