package local

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ccplay/ccplay/core/internal/aws/catalog"
	"github.com/ccplay/ccplay/core/internal/base/version"
)

var errNoRepository = errors.New("it is no git repository with releases of the provider")

// repository is the provider's, read through the git command.
type repository struct {
	// source is what the user named, and dir where its objects are. Unless the source is a directory,
	// that is a temporary one, which fetch fills.
	source, dir string
	isURL       bool
}

var scpLike = regexp.MustCompile(`^[\w.-]+@[\w.-]+:`)

func openRepository(source string) (*repository, error) {
	r := &repository{source: source, isURL: strings.Contains(source, "://") || scpLike.MatchString(source)}
	if !r.isURL {
		info, err := os.Stat(source)
		if err != nil {
			return nil, errors.Unwrap(err)
		}
		if r.source, err = filepath.Abs(source); err != nil {
			return nil, err
		}
		if info.IsDir() {
			r.dir = r.source
			return r, isRepository(source)
		}
		if !isBundle(source) {
			return nil, errNoRepository
		}
	}
	var err error
	if r.dir, err = os.MkdirTemp("", "ccplay-schemas"); err == nil {
		_, err = r.git("", "init", "--bare", "--quiet")
	}
	if err == nil {
		_, err = r.git("", "remote", "add", "--", "origin", r.source)
	}
	return r, err
}

// isRepository does not ask git, which would also accept any directory inside a work tree.
func isRepository(dir string) error {
	for _, name := range []string{".git", "objects"} {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			return nil
		}
	}
	return errNoRepository
}

func isBundle(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	header, _ := bufio.NewReader(file).Peek(len("# v2 git bundle"))
	return bytes.HasSuffix(header, []byte(" git bundle"))
}

func (r *repository) close() {
	if r != nil && r.dir != r.source {
		_ = os.RemoveAll(r.dir) // It is only a temporary directory.
	}
}

func (r *repository) git(stdin string, args ...string) ([]byte, error) {
	command := exec.CommandContext(context.Background(), "git", append([]string{"-C", r.dir, "-c", "gc.auto=0"}, args...)...)
	command.Stdin, command.Env = strings.NewReader(stdin), append(os.Environ(), "GIT_TERMINAL_PROMPT=0")
	output, err := command.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, fmt.Errorf("git %s: %s", args[0], strings.TrimSpace(string(failed.Stderr)))
	}
	return output, err
}

// releases lists the tags that name a release, oldest first and without their v.
func (r *repository) releases() ([]string, error) {
	output, err := r.git("", "ls-remote", "--tags", "--refs", "--", r.source)
	var releases []string
	for line := range strings.Lines(string(output)) {
		if _, tag, _ := strings.Cut(strings.TrimSpace(line), "refs/tags/v"); tag != "" && version.Parse(tag) == tag {
			releases = append(releases, tag)
		}
	}
	slices.SortFunc(releases, version.Compare)
	return releases, err
}

// fetch brings the releases' commits. From a URL that is without history and without any file.
func (r *repository) fetch(releases []string) error {
	if r.dir == r.source {
		return nil
	}
	args := []string{"fetch", "--quiet", "--no-tags", "origin"}
	if r.isURL {
		args = append(args, "--depth=1", "--filter=blob:none")
	}
	for _, release := range releases {
		args = append(args, "refs/tags/v"+release+":refs/tags/v"+release)
	}
	_, err := r.git("", args...)
	return err
}

// files returns the object of each file that the History is made from, by its path.
func (r *repository) files(release string) (map[string]string, error) {
	output, err := r.git("", "ls-tree", "-r", "refs/tags/v"+release, "--", catalog.ListingPath, catalog.SchemasPath)
	files := map[string]string{}
	for line := range strings.Lines(string(output)) {
		if fields := strings.Fields(line); len(fields) == 4 {
			files[fields[3]] = fields[2]
		}
	}
	return files, err
}

// read returns the content of each object. Those of a URL are fetched first, in one request.
func (r *repository) read(objects []string) ([][]byte, error) {
	if len(objects) == 0 {
		return nil, nil
	}
	list := strings.Join(objects, "\n") + "\n"
	if r.isURL {
		// A server that ignores the filter has sent them already, and may refuse this. Reading tells.
		_, _ = r.git(list, "-c", "fetch.negotiationAlgorithm=noop", "fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--filter=blob:none", "--stdin", "origin")
	}
	output, err := r.git(list, "cat-file", "--batch=%(objectsize)")
	if err != nil {
		return nil, err
	}
	contents := make([][]byte, len(objects))
	for i, object := range objects {
		header, rest, _ := bytes.Cut(output, []byte("\n"))
		size, err := strconv.Atoi(string(header))
		if err != nil || size >= len(rest) {
			return nil, fmt.Errorf("the repository lacks the object %s", object)
		}
		contents[i], output = rest[:size], rest[size+1:]
	}
	return contents, nil
}
