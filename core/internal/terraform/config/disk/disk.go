// Package disk reads the files of a project from this machine, and nothing outside the project. That
// is the enclosing git work tree, or else the directory and the local modules that it calls.
package disk

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

const (
	maxText = 1 << 20
	// maxWalked bounds the entries that one fileset goes through.
	maxWalked = 200_000
	gitDir    = ".git"
)

// Tree is a config.Tree whose paths start from the top of the volume, since it does not know how far
// up the modules lie until they are read.
type Tree struct {
	// Dir is the root module's directory, absolute and without links, and Root the same in the tree.
	Dir, Root string
	// Repository is the top of the git work tree, or "".
	Repository string

	volume string
	// inside holds the directories that make up the project, without links.
	inside []string
}

// Open returns the project around a directory.
func Open(dir string) (*Tree, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, err
	}
	t := &Tree{Dir: dir, Repository: repository(dir), volume: filepath.VolumeName(dir) + string(filepath.Separator), inside: []string{dir}}
	if t.Repository != "" {
		t.inside = []string{t.Repository}
	}
	root, err := filepath.Rel(t.volume, dir)
	t.Root = filepath.ToSlash(root)
	return t, err
}

func repository(dir string) string {
	for ; ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, gitDir)); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// Path is where a path of the tree lies on this machine.
func (t *Tree) Path(name string) string { return filepath.Join(t.volume, filepath.FromSlash(name)) }

// contains leaves out git's own directory, in which CI keeps its credentials.
func (t *Tree) contains(resolved string) bool {
	return slices.ContainsFunc(t.inside, func(dir string) bool {
		rest, err := filepath.Rel(dir, resolved)
		return err == nil && filepath.IsLocal(rest) && !slices.Contains(strings.Split(strings.ToLower(filepath.ToSlash(rest)), "/"), gitDir)
	})
}

// resolve follows the links in as much of a path as exists.
func resolve(full string) string {
	resolved, err := filepath.EvalSymlinks(full)
	if parent := filepath.Dir(full); err != nil && parent != full {
		return filepath.Join(resolve(parent), filepath.Base(full))
	}
	return resolved
}

// Holds implements config.Tree.
func (t *Tree) Holds(name string) bool {
	return fs.ValidPath(name) && t.contains(resolve(t.Path(name)))
}

// Names implements config.Tree. Without git, a directory joins the project if it has a configuration.
func (t *Tree) Names(dir string) []string {
	resolved := resolve(t.Path(dir))
	isInside := t.contains(resolved)
	if !fs.ValidPath(dir) || !isInside && t.Repository != "" {
		return nil
	}
	entries, _ := os.ReadDir(resolved) // The caller says that the module is not there.
	var names []string
	for _, entry := range entries {
		if !entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	if !isInside {
		if !slices.ContainsFunc(names, config.IsConfigFile) {
			return nil
		}
		t.inside = append(t.inside, resolved)
	}
	return names
}

// Under implements config.Tree.
func (t *Tree) Under(dir string) (names []string) {
	if !t.Holds(dir) {
		return nil
	}
	walked := 0
	_ = fs.WalkDir(os.DirFS(t.Path(dir)), ".", func(name string, entry fs.DirEntry, err error) error {
		switch walked++; {
		case walked > maxWalked:
			return fs.SkipAll
		case err != nil:
		case entry.IsDir() && entry.Name() == gitDir:
			return fs.SkipDir
		case entry.Type().IsRegular() || entry.Type() == fs.ModeSymlink && isFile(filepath.Join(t.Path(dir), name)):
			names = append(names, name)
		}
		return nil // What cannot be read is left out.
	})
	return names
}

func isFile(full string) bool {
	info, err := os.Stat(full)
	return err == nil && info.Mode().IsRegular()
}

// Read implements config.Tree.
func (t *Tree) Read(name string) (string, bool) {
	full := t.Path(name)
	if !fs.ValidPath(name) || !t.contains(resolve(filepath.Dir(full))) || !isFile(full) {
		return "", false
	}
	// Without git, a link to a shared configuration file brings that one in, as a module block would.
	resolved := resolve(full)
	if isShared := t.Repository == "" && config.IsConfigFile(name) && config.IsConfigFile(resolved); !isShared && !t.contains(resolved) {
		return config.NotText, true
	}
	file, err := os.Open(resolved)
	if err != nil {
		return config.NotText, true
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, maxText+1))
	if err != nil || len(data) > maxText {
		return config.NotText, true
	}
	text, err := source.Decode(data)
	if err != nil || !utf8.ValidString(text) || strings.Contains(text, "\x00") {
		return config.NotText, true
	}
	return text, true
}

// Depth is how many directories above the root module a project starts that has these files.
func (t *Tree) Depth(files map[string]string) int {
	top := t.Dir
	if t.Repository != "" {
		top = t.Repository
	}
	depth := levels(t.Dir, top)
	for name := range files {
		depth = max(depth, levels(t.Dir, t.Path(name)))
	}
	return depth
}

// levels counts the steps up on the way from one absolute path to another.
func levels(from, to string) (n int) {
	way, _ := filepath.Rel(from, to)
	for step := range strings.SplitSeq(filepath.ToSlash(way), "/") {
		if step == ".." {
			n++
		}
	}
	return n
}

// Top returns the directory that lies a number of levels above the root module, and the way back down.
func (t *Tree) Top(depth int) (top, root string) {
	top = t.Dir
	for range depth {
		top = filepath.Dir(top)
	}
	root, _ = filepath.Rel(top, t.Dir)
	return top, filepath.ToSlash(root)
}

// Moved returns the files under the paths that they have when the root module is called root.
func (t *Tree) Moved(files map[string]string, root string) map[string]string {
	moved := make(map[string]string, len(files))
	for name, text := range files {
		way, _ := filepath.Rel(t.Dir, t.Path(name))
		moved[filepath.ToSlash(filepath.Join(root, way))] = text
	}
	return moved
}
