package project

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

const (
	// maxText is the size of the largest file that a configuration can use.
	maxText = 1 << 20
	// maxRead bounds all that is read of one upload, since a small zip can hold any amount.
	maxRead = 100 << 20
)

// upload is the files of a folder or a zip. It is a config.Tree, which reads each when it is first needed.
type upload struct {
	// MapTree has every path, and config.NotText for the files that are not read yet.
	config.MapTree
	// content gives up to limit bytes of a file, unless the page has yet to send them.
	content func(name string, limit int) (data []byte, sent bool, err error)
	byDir   map[string][]string
	read    map[string]bool
	size    int

	missing map[string]bool
	problem *source.Problem
}

func newUpload(paths []string, content func(string, int) ([]byte, bool, error)) *upload {
	u := &upload{MapTree: config.MapTree{}, content: content, byDir: map[string][]string{}, read: map[string]bool{}, missing: map[string]bool{}}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		if fs.ValidPath(name) && name != "." {
			u.MapTree[name] = config.NotText
			u.byDir[path.Dir(name)] = append(u.byDir[path.Dir(name)], path.Base(name))
		}
	}
	return u
}

func fromFolder(paths, names []string, files [][]byte) *upload {
	sent := map[string][]byte{}
	for i, name := range names[:min(len(names), len(files))] {
		sent[name] = files[i]
	}
	return newUpload(paths, func(name string, limit int) ([]byte, bool, error) {
		data, ok := sent[name]
		return data[:min(len(data), limit)], ok, nil
	})
}

// fromZip reads an archive as the folder that was packed, whether or not it holds that folder's name.
func fromZip(data []byte) (*upload, *source.Problem) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, &source.Problem{Message: "It is no zip file, or it is cut short.", Suggestion: "Pack it again, or give the folder itself."}
	}
	entries := map[string]*zip.File{}
	for _, f := range archive.File {
		// Windows may write backslashes, and macOS adds a twin of each file.
		if name := path.Clean(strings.ReplaceAll(f.Name, `\`, "/")); f.Mode().IsRegular() && !strings.HasPrefix(name, "__MACOSX/") {
			entries[name] = f
		}
	}
	paths, top := slices.Sorted(maps.Keys(entries)), ""
	if len(paths) > 0 {
		first, _, _ := strings.Cut(paths[0], "/")
		if top = first + "/"; !strings.HasPrefix(paths[0], top) || !strings.HasPrefix(paths[len(paths)-1], top) {
			top = ""
		}
	}
	for i := range paths {
		paths[i] = paths[i][len(top):]
	}
	return newUpload(paths, func(name string, limit int) ([]byte, bool, error) {
		file, err := entries[top+name].Open()
		if err != nil {
			return nil, true, err
		}
		defer func() { _ = file.Close() }()
		data, err := io.ReadAll(io.LimitReader(file, int64(limit)))
		return data, true, err
	}), nil
}

// bytes returns the start of a file. It notes why, when it cannot.
func (u *upload) bytes(name string, limit int) ([]byte, bool) {
	if u.problem != nil {
		return nil, false
	}
	data, sent, err := u.content(name, limit)
	switch u.size += len(data); {
	case err != nil:
		u.problem = &source.Problem{Message: "`" + name + "` cannot be unpacked: the zip is damaged or has a password.", Suggestion: "Give the folder itself."}
	case u.size > maxRead:
		u.problem = &source.Problem{Message: "Its configuration is larger than the limit of 100 MB.", Suggestion: "Give one root module and the modules that it calls."}
	case !sent:
		u.missing[name] = true
	}
	return data, sent && u.problem == nil
}

// Names implements config.Tree.
func (u *upload) Names(dir string) []string { return slices.Clone(u.byDir[dir]) }

// Read implements config.Tree.
func (u *upload) Read(name string) (string, bool) {
	if _, found := u.MapTree[name]; found && !u.read[name] {
		u.read[name] = true
		if data, ok := u.bytes(name, maxText+1); ok && len(data) <= maxText {
			if text, err := source.Decode(data); err == nil && utf8.ValidString(text) && !strings.Contains(text, config.NotText) {
				u.MapTree[name] = text
			}
		}
	}
	return u.MapTree.Read(name)
}

// exampleFiles is an upload as the fs.FS that an example is loaded from.
type exampleFiles struct {
	*upload
	limit int
}

func (f exampleFiles) Open(name string) (fs.File, error) {
	if _, found := f.MapTree[name]; !found {
		return nil, fs.ErrNotExist
	}
	data, _ := f.bytes(name, f.limit)
	return openFile{bytes.NewReader(data)}, nil
}

type openFile struct{ io.Reader }

func (openFile) Stat() (fs.FileInfo, error) { return nil, fs.ErrInvalid }
func (openFile) Close() error               { return nil }
