package scenario

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
)

// The limits on the files of one directory.
const (
	MaxFiles     = 2000
	MaxFilesSize = 16 * mB
)

// Files holds the text of each file by its path, which has forward slashes and does not lead out.
type Files map[string]string

// Directory is a field that holds files, by its JSON name.
type Directory struct {
	Name  string
	Files *Files
}

// Directories lists the fields of s that hold files.
func (s *Scenario) Directories() []Directory {
	return []Directory{{"files", &s.Files}, {"beforeFiles", &s.BeforeFiles}}
}

// FileField is the name under which With sets the text at a place.
func FileField(input, file string) string {
	if file == "" {
		return input
	}
	return input + "/" + file
}

func (f Files) with(path, text string) Files {
	changed := Files{}
	maps.Copy(changed, f)
	changed[path] = text
	return changed
}

// clean returns f itself where there is nothing to clean, so that a large one is not copied for each run.
func (f Files) clean(field string) (Files, *source.Problem) {
	size, cleaned := 0, f
	if len(f) > MaxFiles {
		return nil, atStart(field, &source.Problem{Message: fmt.Sprintf("`%s` has more than the limit of %d files.", field, MaxFiles), Suggestion: keepLess})
	}
	for name, text := range f {
		if size += len(text); size > MaxFilesSize {
			return nil, atStart(field, TooLarge("`"+field+"`", MaxFilesSize))
		}
		if clean := source.Clean(text); len(clean) != len(text) {
			cleaned = cleaned.with(name, clean)
		}
	}
	if bad := slices.DeleteFunc(slices.Collect(maps.Keys(f)), fs.ValidPath); len(bad) > 0 {
		return nil, atStart(field, &source.Problem{
			Message: fmt.Sprintf("`%s` has the path %s.", field, prose.Code(slices.Min(bad))), Suggestion: "Write paths like `modules/queue/main.tf`, with no `..` and no leading slash.",
		})
	}
	return cleaned, nil
}
