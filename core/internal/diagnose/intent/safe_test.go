package intent

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/dev/shorthand"
)

func TestSafePatch(t *testing.T) {
	for name, c := range map[string]struct{ required, live, believed, wanted, want, why string }{
		"replaces a list whole": {
			live: tags("b a"), believed: tags("a b"), wanted: tags("a=2 b"),
			want: "replace /Tags [{'Key': 'a', 'Value': '2'}, {'Key': 'b', 'Value': '1'}]",
		},
		"sets an order that the live list only happens to have": {
			live: `{'Notes': [2, 1]}`, believed: `{'Notes': [1, 2]}`, wanted: `{'Notes': [2, 1]}`, want: "replace /Notes [2, 1]",
		},
		"keeps an element's read-only and unseen members": {
			live:     `{'Disks': [{'Id': '2', 'Mount': '/b', 'Size': 1, 'New': 1}, {'Id': '1', 'Mount': '/a', 'Size': 5}]}`,
			believed: `{'Disks': [{'Id': '1', 'Mount': '/a', 'Size': 5}, {'Id': '2', 'Mount': '/b', 'Size': 1}]}`,
			wanted:   `{'Disks': [{'Mount': '/b', 'Size': 2}]}`,
			want:     "replace /Disks [{'Id': '2', 'Mount': '/b', 'New': 1, 'Size': 2}]",
		},
		"keeps the fixed members of a parent that goes": {
			live: `{'Network': {'Family': 'v4', 'Open': true}}`, believed: `{'Network': {'Family': 'v4', 'Open': true}}`, wanted: `{}`,
			want: "remove /Network/Open",
		},
		"resends write-only values, unless they are create-only": {
			live: `{'Size': 1}`, believed: `{'Size': 1, 'Secret': {'A': 1}}`, wanted: `{'Size': 2, 'Secret': {'A': 1}, 'Seed': 's'}`,
			want: "add /Secret {'A': 1}; replace /Size 2",
		},
		"goes round a name that the service misreads": {
			live: `{'M': {'a': 1}}`, believed: `{'M': {'a': 1}}`, wanted: `{'M': {'a': 1, '~1': 2}}`, want: "replace /M {'a': 1, '~1': 2}",
		},
		"has nothing to send": {live: `{'Size': 1}`, believed: `{'Size': 1}`, wanted: `{'Size': 1, 'Seed': 's'}`, why: "No patch is needed"},
		"cannot change a create-only value": {
			live: `{'Name': 'a'}`, believed: `{'Name': 'a'}`, wanted: `{'Name': 'b'}`, why: "`/Name` is create-only",
		},
		"cannot resend a required create-only value": {
			required: "'Seed'", live: `{'Size': 1}`, believed: `{'Size': 1}`, wanted: `{'Size': 2, 'Seed': 's'}`, why: "`/Seed` is required and write-only",
		},
		"does not repair the live model unasked": {
			live: `{'Size': 1, 'Notes': []}`, believed: `{'Size': 1}`, wanted: `{'Size': 2}`, why: "Give `/Notes` a valid value",
		},
	} {
		s := service.New(shorthand.Schema(t, shorthand.Ruled+", 'required': ["+c.required+"]"))
		patch, why := update{Live: shorthand.Doc(t, c.live), Believed: shorthand.Doc(t, c.believed), Wanted: shorthand.Doc(t, c.wanted), Diffed: true}.of(s).SafePatch(nil)
		want := "[]"
		if c.want != "" {
			want = jsonpatch.Compact(shorthand.Operations(t, c.want))
		}
		if jsonpatch.Compact(patch) != want || !strings.Contains(why, c.why) || (why == "") != (c.why == "") {
			t.Errorf("%s: got %s, %q", name, jsonpatch.Compact(patch), why)
		}
	}
}

func TestSafePatchFromALogAlone(t *testing.T) {
	patch, _ := update{Live: shorthand.Doc(t, tags("a b c")), Patch: shorthand.Operations(t, "remove /Tags/0; remove /Tags/2"), Diffed: true}.of(service.New(nil)).SafePatch(nil)
	if got := jsonpatch.Compact(patch); got != jsonpatch.Compact(shorthand.Operations(t, "replace /Tags [{'Key': 'b', 'Value': '1'}]")) {
		t.Errorf("got %s", got)
	}
}

func TestTryOrders(t *testing.T) {
	s := service.New(shorthand.Schema(t, shorthand.Ruled))
	for _, c := range []struct{ model, wanted, patch, want string }{
		{tags("a b c"), tags("a=2 b c"), "replace /Tags/0/Value '2'", "The patch is wrong in 4 of 6 possible orders of `/Tags`."},
		{tags("a b c"), tags("a"), "remove /Tags/1; remove /Tags/2", "The patch is wrong in all 6 possible orders of `/Tags`."},
		{tags("a b"), `{'Tags': []}`, "remove /Tags/1; remove /Tags/0; replace /Gone 1", "The patch is right in all 2 possible orders of `/Tags`."},
		{tags("a b c d e f"), tags("b c d e f"), "remove /Tags/0", "of 48 sampled orders of `/Tags`."},
		{`{'Disks': [` + tags("a b") + `, {}]}`, `{'Disks': [` + tags("b") + `, {}]}`, "remove /Disks/0/Tags/0",
			"The patch is wrong in 3 of 4 possible orders of `/Disks` and `/Disks/0/Tags`."},
		{tags("a b"), tags("a"), "replace /Tags [{'Key': 'a', 'Value': '1'}]", ""},
		{`{'Notes': [1, 2]}`, `{'Notes': [2]}`, "remove /Notes/0", ""},
	} {
		u := update{Live: shorthand.Doc(t, c.model), Believed: shorthand.Doc(t, c.model), Wanted: shorthand.Doc(t, c.wanted), Patch: shorthand.Operations(t, c.patch), Diffed: true}
		orders := u.of(s).TryOrders(nil)
		if (orders == nil) != (c.want == "") || orders != nil && !strings.HasSuffix(orders.Summary, c.want) {
			t.Errorf("%s: got %+v, want %s", c.patch, orders, c.want)
		} else if orders != nil && orders.Wrong > 0 {
			u.Live = shorthand.Doc(t, orders.Failing)
			if out := step(s, u); out.Applies && out.Damage == nil {
				t.Errorf("%s: the failing order works: %s", c.patch, orders.Failing)
			}
		}
	}
}

func TestTryOrdersWithANewPatchForEach(t *testing.T) {
	remove := func(live any) (Exchange, bool) {
		at := strings.Count(strings.Split(jsonv.Compact(live), `"a"`)[0], "Key") - 1
		return update{Live: live, Believed: live, Wanted: shorthand.Doc(t, tags("b c")), Patch: shorthand.Operations(t, fmt.Sprint("remove /Tags/", at)), Diffed: true}.exchange(), true
	}
	u, _ := remove(shorthand.Doc(t, tags("a b c")))
	if orders := Of(service.New(nil), u).TryOrders(remove); orders.Tried != 6 || orders.Wrong != 0 {
		t.Errorf("got %+v", orders)
	}
}

func TestReorder(t *testing.T) {
	live := shorthand.Doc(t, `{'A': [{'B': [1, 2, 3]}]}`)
	got, err := Reorder(live, "/A/0/B", []int{2, 0, 1})
	if err != nil || jsonv.Compact(got) != `{"A":[{"B":[3,1,2]}]}` || jsonv.Compact(live) != `{"A":[{"B":[1,2,3]}]}` {
		t.Errorf("got %v from %v, %v", got, live, err)
	}
	for pointer, order := range map[string][]int{"/A/0": {0}, "/A": {1}, "/A/0/B": {0, 0, 1}} {
		if _, err := Reorder(live, pointer, order); err == nil {
			t.Errorf("%s %v: no error", pointer, order)
		}
	}
}

func BenchmarkTags(b *testing.B) {
	for _, size := range []int{100, 1000} {
		var keys, edits []string
		for i := range size {
			keys, edits = append(keys, fmt.Sprint("k", i)), append(edits, fmt.Sprintf("replace /Tags/%d/Value '%d'", i, i%2))
		}
		believed := shorthand.Doc(b, tags(strings.Join(keys, " ")))
		u := update{Live: believed, Believed: believed, Patch: shorthand.Operations(b, strings.Join(edits, "; ")), Diffed: true}
		s := service.New(nil)
		u.Wanted = step(s, u).Patched
		u.Live = shorthand.Doc(b, tags(strings.Join(append(keys[1:], keys[0]), " ")))
		run := func(name string, call func()) {
			b.Run(fmt.Sprint(name, size), func(b *testing.B) {
				for b.Loop() {
					call()
				}
			})
		}
		run("update", func() { step(s, u) })
		run("SafePatch", func() { u.of(s).SafePatch(nil) })
		run("TryOrders", func() { u.of(s).TryOrders(nil) })
	}
}
