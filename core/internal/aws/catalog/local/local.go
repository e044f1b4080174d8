// Package local finds and builds catalogs on this machine. The page does not link it.
package local

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/ccplay/ccplay/core/internal/aws/catalog"
)

// Catalog returns the one in Dir, and looks for it only when a schema is needed.
func Catalog() *catalog.Catalog { return catalog.New(Read) }

// Dir returns the first of these, or "" for the base set in the Go module cache:
//
//  1. the directory that CCPLAY_CATALOG names
//  2. UserDir, if it holds a catalog
//  3. the catalog of the site that Site finds
func Dir() string {
	if dir := os.Getenv("CCPLAY_CATALOG"); dir != "" {
		return dir
	}
	// A test must not depend on the user's own cache, so it has to name one.
	if dir, err := UserDir(); err == nil && holdsCatalog(dir) && (!testing.Testing() || strings.HasPrefix(dir, os.TempDir())) {
		return dir
	}
	if site := Site(); site != "" {
		return filepath.Join(site, "catalog")
	}
	return ""
}

// UserDir is where the command line keeps its catalog.
func UserDir() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "ccplay", "catalog"), err
}

func holdsCatalog(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, catalog.IndexFile))
	return err == nil
}

// Read returns a file of Catalog.
func Read(name string) ([]byte, error) {
	if dir := Dir(); dir != "" {
		return os.ReadFile(filepath.Join(dir, name))
	}
	set, err := base()
	if err != nil {
		return nil, err
	}
	return set.read(name)
}

// Site returns the directory of a built site, or "": the one beside the executable, as in the
// archive, or else the last build in the checkout that the executable was compiled from.
func Site() string { return site() }

var site = sync.OnceValue(func() string {
	var candidates []string
	if executable, err := os.Executable(); err == nil {
		if target, err := filepath.EvalSymlinks(executable); err == nil {
			candidates = append(candidates, filepath.Join(filepath.Dir(target), "site"))
		}
	}
	// Tests must not depend on what was last built.
	if _, file, _, ok := runtime.Caller(0); ok && filepath.IsAbs(file) && !testing.Testing() {
		candidates = append(candidates, filepath.Join(filepath.Dir(file), "../../../../../dist"))
	}
	for _, dir := range candidates {
		if holdsCatalog(filepath.Join(dir, "catalog")) {
			return dir
		}
	}
	return ""
})
