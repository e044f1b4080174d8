package main

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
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
	listener, err := listen(0)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
		t.Errorf("it listens on %v", listener.Addr())
	}
}
