package main

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
)

func TestServe(t *testing.T) {
	server := httptest.NewServer(siteHandler(fstest.MapFS{"index.html": {Data: []byte("page")}, "assets/a.js": {Data: []byte("script")}}))
	defer server.Close()
	for _, test := range []struct {
		path, body, caching string
		gzipped             bool
	}{
		{"/", "page", "no-cache", false},
		{"/assets/a.js", "script", "max-age=31536000, immutable", true},
		{"/assets/gone.js", "404 page not found\n", "", false},
		{"/../serve.go", "404 page not found\n", "", false},
	} {
		response, err := http.Get(server.URL + test.path)
		if err != nil {
			t.Fatal(err)
		}
		body, err := io.ReadAll(response.Body)
		_ = response.Body.Close()
		if err != nil || string(body) != test.body || response.Header.Get("Cache-Control") != test.caching || response.Uncompressed != test.gzipped {
			t.Errorf("%s gives %q, %v, gzipped %v, error %v", test.path, body, response.Header, response.Uncompressed, err)
		}
	}
	ccplay("", "serve", t.TempDir()).expect(t, exitUnusable, "no built site")
}

func TestServeBindsLoopback(t *testing.T) {
	listener, err := listen(0, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
		t.Errorf("it listens on %v", listener.Addr())
	}
}

func TestServeKeepsToItsDirectory(t *testing.T) {
	outside, site := t.TempDir(), t.TempDir()
	writeFile(t, outside, "index.html", "private")
	secret := writeFile(t, outside, "secret.json", "private")
	for _, dir := range []string{".git", "assets"} {
		if err := os.Mkdir(filepath.Join(site, dir), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"index.html", "assets/a.js", ".env", ".git/config.json"} {
		writeFile(t, site, name, "text")
	}
	for name, target := range map[string]string{"out.json": secret, "out.txt": secret, "away": outside, "env.txt": ".env", "same.js": "assets/a.js"} {
		if err := os.Symlink(target, filepath.Join(site, name)); err != nil {
			t.Skip("links cannot be made here:", err)
		}
	}
	for path, want := range map[string]int{
		"/": 200, "/assets/a.js": 200, "/same.js": 200, "/assets/": 404,
		"/.env": 404, "/%2eenv": 404, "/.git/config.json": 404, "/env.txt": 404,
		"/out.json": 404, "/out.txt": 404, "/away/": 404, "/away/secret.json": 404,
	} {
		request, answer := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
		request.Header.Set("Accept-Encoding", "gzip")
		if siteHandler(siteFiles(site)).ServeHTTP(answer, request); answer.Code != want {
			t.Errorf("%s gives %d, want %d", path, answer.Code, want)
		}
	}
}
