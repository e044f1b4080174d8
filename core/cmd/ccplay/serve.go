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
		files := os.DirFS(dir)
		if _, err := fs.Stat(files, "index.html"); err != nil {
			return 0, &source.Problem{Message: "There is no built site to serve.", Suggestion: "Run `./build.sh build`, or give the site's directory."}
		}
		listener, err := listen(*port)
		if err != nil {
			return 0, err
		}
		a.stdout.line("ccplay is at ", cyan.of(fmt.Sprintf("http://%s/", listener.Addr())), " (Ctrl+C stops it)")
		server := http.Server{Handler: siteHandler(files), ReadHeaderTimeout: time.Minute}
		return 0, server.Serve(listener)
	}
}

func listen(port int) (net.Listener, error) {
	if port >= 0 {
		return new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:"+strconv.Itoa(port))
	}
	if listener, err := listen(defaultPort); err == nil {
		return listener, nil
	}
	return listen(0)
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
