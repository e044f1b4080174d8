package scenario

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
)

// keptLinks holds a link of each format, as it was first made. Never make them again.
var keptLinks = map[int]string{
	1: "#v1.Ak41jyLPRTn5oMCHOAdmLcJC96LD2w7PT0W11-bD_BkNdiDboQGPGrSGFnoGOINXBy05EB_3SjoU5JCYvNiYPOLi1kBHqTgxLVXJClR61NZyAQIAAP__AA",
}

var kept = linkBody{
	Scenario{
		Config:  "resource \"awscc_s3_bucket\" \"logs\" {\n  tags = [{ key = \"Größe\", value = \"<😀>\" }]\n}\n",
		Release: "1.18.0", Catalog: "rain-1.24.4", Live: "{\n  \"Tags\": [\n    { \"Key\": \"Environment\",",
		Patch: "[\n  { \"op\": \"remove\", \"path\": \"/Tags/0\" }\n]\n",
	},
	Position{Stage: "patch", Step: new(0), Safe: true},
}

func decode(t *testing.T, link string) linkBody {
	s, p, problem := DecodeLink(link)
	if problem != nil {
		t.Fatalf("%.60s: %v", link, problem)
	}
	return linkBody{s, p}
}

func TestEveryFormatStillOpens(t *testing.T) {
	for format := 1; format <= linkFormat; format++ {
		if diff := cmp.Diff(kept, decode(t, keptLinks[format])); diff != "" {
			t.Errorf("format %d:\n%s", format, diff)
		}
	}
}

func TestLinkSurvivesPasting(t *testing.T) {
	link := keptLinks[1]
	for _, pasted := range []string{link[1:], "https://example.org/v2.0/play/?a=b" + link, " <" + link + ">.\r\n", link[:40] + "\n  " + link[40:]} {
		if diff := cmp.Diff(kept, decode(t, pasted)); diff != "" {
			t.Errorf("%q:\n%s", pasted, diff)
		}
	}
}

func TestLinkRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"", " ", "\r\n", "\ufeff", "\x00", "\x1b[1m", `"`, `\`, "{", "null", `"a"`, "[1.0,", "é", "😀", "\u2028", "</script>", "#", "resource"}
	for range 300 {
		var want linkBody
		for _, f := range want.Scenario.Fields() {
			for range random.IntN(2) * random.IntN(12) {
				*f.Text += pieces[random.IntN(len(pieces))]
			}
		}
		if random.IntN(2) == 0 {
			want.Position = Position{Stage: "plan", Step: new(random.IntN(3)), Safe: random.IntN(2) == 0}
		}
		link, err := EncodeLink(want.Scenario, want.Position)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, decode(t, link)); diff != "" {
			t.Fatal(diff)
		}
		if last := rune(link[len(link)-1]); !unicode.IsLetter(last) && !unicode.IsDigit(last) {
			t.Fatalf("Markdown would cut the end off %s", link)
		}
	}
}

func TestDamageNeverOpensAnotherScenario(t *testing.T) {
	link := keptLinks[1]
	for i := len("#v1."); i < len(link); i++ {
		s, p, problem := DecodeLink(link[:i])
		if problem == nil && !cmp.Equal(kept, linkBody{s, p}) || problem != nil && problem.Message != "This link is cut short." {
			t.Errorf("cut at %d: %+v, %v", i, s, problem)
		}
		for _, changed := range []string{link[:i] + "A" + link[i+1:], link[:i] + link[i+1:]} {
			if s, p, problem := DecodeLink(changed); problem == nil && !cmp.Equal(kept, linkBody{s, p}) {
				t.Errorf("changed at %d, it opens as %+v", i, s)
			}
		}
	}
}

func TestLinkRefusals(t *testing.T) {
	packed := func(body []byte) string {
		link, err := pack(body)
		if err != nil {
			t.Fatal(err)
		}
		return link
	}
	tests := []struct{ link, want string }{
		{"https://example.org/#section", "This is not a ccplay link."},
		{"#v2.AAAA", "This link was made by a newer ccplay."},
		{packed([]byte(`{"scenario":{"later":"x"}}`)), "This link was made by a newer ccplay."},
		{"#v1.AAAA*AAAAAAA", "This link is damaged."},
		{packed([]byte(`{"scenario":`)), "This link is damaged."},
		{packed([]byte(`{"scenario":{"live":` + strings.Repeat("[", 9000) + strings.Repeat("]", 9000) + `}}`)), "This link is damaged."},
		{packed(bytes.Repeat([]byte{' '}, maxLinkBody+1)), "What this link holds is larger than the limit of 16 MB."},
		{"#v1." + strings.Repeat("A", maxLinkLength+1), "This link is larger than the limit of 2 MB."},
	}
	for _, test := range tests {
		if _, _, problem := DecodeLink(test.link); problem == nil || problem.Message != test.want {
			t.Errorf("%.40s gives %v, want %s", test.link, problem, test.want)
		}
	}
}

func TestNoLinkIsMadeThatCannotOpen(t *testing.T) {
	if _, err := EncodeLink(Scenario{Config: strings.Repeat("a", maxLinkBody)}, Position{}); err == nil {
		t.Error("a link was made")
	}
}

func FuzzDecodeLink(f *testing.F) {
	for _, seed := range []string{keptLinks[1], keptLinks[1][:50], "#v1.", "v9.x", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, link string) {
		s, p, problem := DecodeLink(link)
		if problem != nil {
			return
		}
		again, err := EncodeLink(s, p)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(linkBody{s, p}, decode(t, again)); diff != "" {
			t.Error(diff)
		}
	})
}
