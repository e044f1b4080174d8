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

// Build makes dir a catalog that holds the base set, the sets that it held before, and a set for
// each of the additions, which are directories or zip files of schemas. The last is the newest.
// It returns the index.
func Build(dir string, additions []string) ([]catalog.Set, error) {
	var index []catalog.Set
	indexPath := filepath.Join(dir, catalog.IndexFile)
	if data, err := os.ReadFile(indexPath); err == nil {
		if err := json.Unmarshal(data, &index); err != nil {
			return nil, fmt.Errorf("%s: %w", indexPath, err)
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if !slices.ContainsFunc(index, func(s catalog.Set) bool { return s.Version == baseVersion }) {
		s, err := base()
		if err != nil {
			return nil, err
		}
		if err := s.write(dir); err != nil {
			return nil, err
		}
		index = append(index, s.index())
	}
	for _, addition := range additions {
		added, err := add(dir, addition)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", addition, err)
		}
		index = append(slices.DeleteFunc(index, func(s catalog.Set) bool { return s.Version == added.Version }), added)
	}
	data, err := json.Marshal(index)
	if err != nil {
		return nil, err
	}
	return index, os.WriteFile(indexPath, data, 0o644)
}

func add(dir, addition string) (catalog.Set, error) {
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
	s.version, s.origin = fmt.Sprintf("set-%x", digest.Sum(nil)[:6]), "schemas added when this site was built"
	return s.index(), s.write(dir)
}

func (s *set) write(dir string) error {
	if err := os.MkdirAll(filepath.Join(dir, s.version), 0o755); err != nil {
		return err
	}
	for cloudType := range s.paths {
		schema, err := s.schema(cloudType)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, catalog.File(s.version, cloudType)), schema, 0o644); err != nil {
			return err
		}
	}
	for _, notice := range s.notices {
		text, err := os.ReadFile(notice)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, s.version, filepath.Base(notice)), text, 0o644); err != nil {
			return err
		}
	}
	return nil
}
