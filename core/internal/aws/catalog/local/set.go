package local

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ccplay/ccplay/core/internal/aws/catalog"
	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
)

// set is a tree of schema files, named and laid out in any way.
type set struct {
	version, origin string
	files           fs.FS
	// paths holds the file of each type.
	paths map[string]string
	// notices are licence files to copy with the schemas.
	notices []string
}

// scan finds the type of each JSON file. Hidden files, and JSON that is no schema, are passed over.
func scan(files fs.FS) (*set, error) {
	s := &set{files: files, paths: map[string]string{}}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Ext(name) != ".json" || strings.HasPrefix(entry.Name(), ".") {
			return err
		}
		cloudType, err := readTypeName(files, name)
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", name, err)
		case cloudType == "":
			return nil
		case !cfn.IsTypeName(cloudType):
			return fmt.Errorf("%s: %q is not a type name such as AWS::S3::Bucket", name, cloudType)
		case s.paths[cloudType] != "":
			return fmt.Errorf("%s and %s both describe %s; give one set at a time", s.paths[cloudType], name, cloudType)
		}
		s.paths[cloudType] = name
		return nil
	})
	if err == nil && len(s.paths) == 0 {
		err = errors.New("no .json file there has a typeName, as a resource schema does")
	}
	return s, err
}

// readTypeName reads no further than it must: the command line scans the base set at each start.
func readTypeName(files fs.FS, name string) (string, error) {
	file, err := files.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	decoder := json.NewDecoder(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	if open, err := decoder.Token(); err != nil || open != json.Delim('{') {
		return "", notJSON(err)
	}
	for decoder.More() {
		member, err := decoder.Token()
		if err != nil {
			return "", notJSON(err)
		}
		if member == "typeName" {
			var cloudType string
			err := decoder.Decode(&cloudType)
			return cloudType, notJSON(err)
		}
		if err := decoder.Decode(new(json.RawMessage)); err != nil {
			return "", notJSON(err)
		}
	}
	return "", nil
}

func notJSON(err error) error {
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	if err != nil {
		return fmt.Errorf("not valid JSON: %w", err)
	}
	return nil
}

func (s *set) index() catalog.Set {
	types := map[string][]string{}
	for _, cloudType := range jsonv.Keys(s.paths) {
		service, name := splitType(cloudType)
		types[service] = append(types[service], name)
	}
	return catalog.Set{Version: s.version, Origin: s.origin, Types: types}
}

// schema returns a type's schema indented, since the page shows it in an editor.
func (s *set) schema(cloudType string) ([]byte, error) {
	data, err := fs.ReadFile(s.files, s.paths[cloudType])
	if err != nil {
		return nil, err
	}
	text, err := source.Decode(data)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	if err := json.Indent(&out, []byte(strings.TrimSpace(text)+"\n"), "", "  "); err != nil {
		return nil, fmt.Errorf("%s: %w", s.paths[cloudType], notJSON(err))
	}
	return out.Bytes(), nil
}

// read serves the set as a catalog of its own.
func (s *set) read(name string) ([]byte, error) {
	if name == catalog.IndexFile {
		return json.Marshal([]catalog.Set{s.index()})
	}
	for cloudType := range s.paths {
		if catalog.File(s.version, cloudType) == name {
			return s.schema(cloudType)
		}
	}
	return nil, fs.ErrNotExist
}

func splitType(cloudType string) (service, name string) {
	at := strings.LastIndex(cloudType, "::")
	return cloudType[:at], cloudType[at+len("::"):]
}
