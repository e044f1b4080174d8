package main

import (
	"compress/gzip"
	"context"
	"flag"
	"fmt"
	"io/fs"
	"mime"
	"net"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ccplay/ccplay/core/internal/aws/catalog/local"
	"github.com/ccplay/ccplay/core/internal/base/source"
)

const defaultPort = 8080

func serveCommand(a *app, flags *flag.FlagSet) action {
	port := flags.Int("port", -1, "the `PORT` on 127.0.0.1; by default 8080, or any free one if that is taken")
	return func(operands []string) (int, error) {
		dir := local.Site()
		if len(operands) > 1 {
			return 0, misuse("serve", "Give one DIR.")
		} else if len(operands) == 1 {
			dir = operands[0]
		}
		files := siteFiles(dir)
		if _, err := fs.Stat(files, "index.html"); err != nil {
			return 0, &source.Problem{Message: "There is no built site to serve.", Suggestion: "Run `./build.sh build`, or give the site's directory."}
		}
		listener, err := listen(*port, defaultPort)
		if err != nil {
			return 0, err
		}
		a.stdout.line("ccplay is at ", cyan.of(fmt.Sprintf("http://%s/", listener.Addr())), " (Ctrl+C stops it)")
		server := http.Server{Handler: siteHandler(files), ReadHeaderTimeout: time.Minute}
		return 0, server.Serve(listener)
	}
}

// siteFiles is a directory without its dotfiles, and without whatever links lead to outside it. The
// directory is looked up for each file, so a new build of the site is served at once.
type siteFiles string

// Open implements fs.FS. What is withheld does not exist, and neither does a directory's listing.
func (dir siteFiles) Open(name string) (fs.File, error) {
	missing := &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	root, err := filepath.EvalSymlinks(string(dir))
	if err != nil || isHidden(name) {
		return nil, missing
	}
	target, err := filepath.EvalSymlinks(filepath.Join(root, name))
	if err == nil {
		target, err = filepath.Rel(root, target)
	}
	if err != nil || isHidden(filepath.ToSlash(target)) {
		return nil, missing
	}
	if info, err := os.Stat(filepath.Join(root, target)); err != nil || !info.Mode().IsRegular() && !hasIndex(filepath.Join(root, target)) {
		return nil, missing
	}
	return os.OpenInRoot(root, target)
}

// isHidden reports whether a path has a part that starts with a dot, as ".." does too.
func isHidden(name string) bool { return name != "." && strings.Contains("/"+name, "/.") }

func hasIndex(dir string) bool {
	info, err := os.Lstat(filepath.Join(dir, "index.html"))
	return err == nil && info.Mode().IsRegular()
}

// listen takes a port of 127.0.0.1. Without one it tries the usual port, and then any.
func listen(port, usual int) (net.Listener, error) {
	if port >= 0 {
		return new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:"+strconv.Itoa(port))
	}
	if listener, err := listen(usual, 0); err == nil {
		return listener, nil
	}
	return listen(0, 0)
}

// siteHandler serves files as a common static host does, text gzipped.
func siteHandler(files fs.FS) http.Handler {
	fileServer := http.FileServerFS(files)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(path.Clean(r.URL.Path), "/")
		if strings.HasPrefix(name, "assets/") {
			w.Header().Set("Cache-Control", "max-age=31536000, immutable")
		} else {
			w.Header().Set("Cache-Control", "no-cache")
		}
		w.Header().Set("Vary", "Accept-Encoding")
		if slices.Contains([]string{".js", ".css", ".json"}, path.Ext(name)) && strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
			if data, err := fs.ReadFile(files, name); err == nil {
				w.Header().Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
				w.Header().Set("Content-Encoding", "gzip")
				zipper := gzip.NewWriter(w)
				_, _ = zipper.Write(data) // The only failure is a browser that has gone.
				_ = zipper.Close()
				return
			}
		}
		fileServer.ServeHTTP(w, r)
	})
}
