package main

import "testing"

func TestJoin(t *testing.T) {
	const header, custom = "\x00asm\x01\x00\x00\x00", "\x00\x02\x01x"
	got, err := join([]byte(header + "\x0b\x0e\x02" + "\x00\x41\x01\x0b\x02ab" + "\x00\x41\x05\x0b\x01c" + custom))
	if want := header + "\x0b\x0c\x01" + "\x00\x41\x00\x0b\x06\x00ab\x00\x00c" + custom; err != nil || string(got) != want {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
	if _, err := join([]byte(header + "\x0b\x04\x01\x01\x01a")); err == nil {
		t.Error("a passive segment is taken for an active one")
	}
}
