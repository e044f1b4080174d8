// Package local finds and builds catalogs on this machine. The page does not link it.
package local

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/ccplay/ccplay/core/internal/aws/catalog"
)

// Catalog returns the first of these, and looks for it only when a schema is needed:
//
//  1. the directory that CCPLAY_CATALOG names
//  2. the catalog of the site that Site finds
//  3. the base set, from the Go module cache
func Catalog() *catalog.Catalog { return catalog.New(Read) }

// Read returns a file of Catalog.
func Read(name string) ([]byte, error) {
	if dir := os.Getenv("CCPLAY_CATALOG"); dir != "" {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return nil, fmt.Errorf("CCPLAY_CATALOG: %w", err)
		}
		return data, nil
	}
	if site := Site(); site != "" {
		return os.ReadFile(filepath.Join(site, "catalog", name))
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
		if _, err := os.Stat(filepath.Join(dir, "catalog", catalog.IndexFile)); err == nil {
			return dir
		}
	}
	return ""
})
