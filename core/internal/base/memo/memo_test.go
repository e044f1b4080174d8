package memo

import "testing"

type number int

func (n number) Same(other number) bool { return n == other }

func TestOnlyRecentResultsAreKept(t *testing.T) {
	calls := 0
	double := func(r *Recent[number, number], n number) {
		t.Helper()
		if got := r.Get(n, func() number { calls++; return 2 * n }); got != 2*n {
			t.Errorf("got %d for %d", got, n)
		}
	}
	var r Recent[number, number]
	for n := range number(kept + 1) {
		double(&r, n)
	}
	for _, c := range []struct {
		r     *Recent[number, number]
		n     number
		calls int
	}{{&r, kept, 0}, {&r, 1, 0}, {&r, 0, 1}, {nil, 5, 1}} {
		calls = 0
		if double(c.r, c.n); calls != c.calls {
			t.Errorf("%d was computed %d times", c.n, calls)
		}
	}
}

func TestACloneGoesItsOwnWay(t *testing.T) {
	var r Recent[number, number]
	r.Add(1, 10)
	clone := r.Clone()
	clone.Add(2, 20)
	if got, _ := clone.Find(1); got != 10 {
		t.Errorf("the clone has %d", got)
	}
	if _, found := r.Find(2); found {
		t.Error("the original has what was added to the clone")
	}
}
