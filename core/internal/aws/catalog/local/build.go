package local

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/ccplay/ccplay/core/internal/aws/catalog"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
)

// Build makes dir a catalog that holds the base set, what it held before, and each of the sources: a
// git directory, bundle or URL of the provider's repository, or a directory or zip file of schemas.
// It returns the index, which is written last, so a failure leaves the catalog as it was.
func Build(dir string, sources []string, progress func(string)) ([]catalog.Set, error) {
	var index []catalog.Set
	if err := readJSON(filepath.Join(dir, catalog.IndexFile), &index); err != nil {
		return nil, err
	}
	index, err := withBase(dir, index)
	if err != nil {
		return nil, err
	}
	for _, from := range sources {
		old := &catalog.History{}
		if i := slices.IndexFunc(index, func(s catalog.Set) bool { return s.History != nil }); i >= 0 {
			old = index[i].History
		}
		added, err := addHistory(dir, from, old, progress)
		if errors.Is(err, errNoRepository) {
			added, err = addSet(dir, from)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", from, err)
		}
		index = append(slices.DeleteFunc(index, func(s catalog.Set) bool { return s.Version == added.Version }), added)
	}
	return index, writeJSON(filepath.Join(dir, catalog.IndexFile), index)
}

func withBase(dir string, index []catalog.Set) ([]catalog.Set, error) {
	if i := slices.IndexFunc(index, func(s catalog.Set) bool { return s.Version == BaseVersion }); i >= 0 {
		index[i].Origin = baseOrigin
		return index, nil
	}
	s, err := base()
	if err == nil {
		err = s.write(dir)
	}
	if err != nil {
		return nil, err
	}
	return append([]catalog.Set{s.index()}, index...), nil
}

// readJSON leaves v alone if the file is missing.
func readJSON(path string, v any) error {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err == nil {
		err = json.Unmarshal(data, v)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// writeJSON replaces a file in one step.
func writeJSON(path string, v any) error {
	data, err := json.Marshal(v)
	if err == nil {
		err = writeFile(path+".new", data)
	}
	if err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}

func addSet(dir, addition string) (catalog.Set, error) {
	info, err := os.Stat(addition)
	if err != nil {
		return catalog.Set{}, err
	}
	files := os.DirFS(addition)
	if !info.IsDir() {
		archive, err := zip.OpenReader(addition)
		if err != nil {
			return catalog.Set{}, err
		}
		defer func() { _ = archive.Close() }()
		files = archive
	}
	s, err := scan(files)
	if err != nil {
		return catalog.Set{}, err
	}
	// The version follows from the schemas alone, so two sites that add the same set share links.
	digest := sha256.New()
	for _, cloudType := range jsonv.Keys(s.paths) {
		schema, err := s.schema(cloudType)
		if err != nil {
			return catalog.Set{}, err
		}
		digest.Write(schema)
	}
	s.version, s.origin = fmt.Sprintf("set-%x", digest.Sum(nil)[:6]), "schemas that were added to this catalog"
	return s.index(), s.write(dir)
}

func (s *set) write(dir string) error {
	for cloudType := range s.paths {
		schema, err := s.schema(cloudType)
		if err != nil {
			return err
		}
		if err := writeFile(filepath.Join(dir, catalog.File(s.version, cloudType)), schema); err != nil {
			return err
		}
	}
	for _, notice := range s.notices {
		text, err := os.ReadFile(notice)
		if err != nil {
			return err
		}
		if err := writeFile(filepath.Join(dir, s.version, filepath.Base(notice)), text); err != nil {
			return err
		}
	}
	return nil
}
