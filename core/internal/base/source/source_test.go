package source

import (
	"strings"
	"testing"
)

func TestRangeCountsAsAnEditorDoes(t *testing.T) {
	body := strings.Repeat("é🙂\n", 100) + "a🙂b"
	text := New("config", body)
	want := Range{Input: "config", From: 403, To: 404, Line: 101, Column: 3}
	if got := text.Range(len(body)-1, len(body)); *got != want {
		t.Errorf("got %+v", got)
	}
	if got := text.Byte(want.From); got != len(body)-1 {
		t.Errorf("Byte gives %d", got)
	}
}

func TestDecode(t *testing.T) {
	for _, saved := range []string{"a\nb", "a\rb", "\ufeffa\r\nb", "\x1b[1;31ma\x1b[0m\n\x1b[?25lb\x1b[", "\xff\xfea\x00\r\x00\n\x00b\x00"} {
		if got, err := Decode([]byte(saved)); got != "a\nb" || err != nil {
			t.Errorf("%q gives %q, %v", saved, got, err)
		}
	}
}

func TestNearest(t *testing.T) {
	for name, want := range map[string]string{"BucketName": "bucket_name", "bucket_nme": "bucket_name", "tag": "tags", "arn": "", "policy": ""} {
		if got := Nearest(name, []string{"bucket_name", "tags", "id"}); got != want {
			t.Errorf("%s gives %q, want %q", name, got, want)
		}
	}
}
