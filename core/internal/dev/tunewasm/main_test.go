package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestDataSegmentsAreJoined(t *testing.T) {
	const header, custom = "\x00asm\x01\x00\x00\x00", "\x00\x02\x01x"
	got, err := tune([]byte(header + "\x0b\x0e\x02" + "\x00\x41\x01\x0b\x02ab" + "\x00\x41\x05\x0b\x01c" + custom))
	if want := header + "\x0b\x0c\x01" + "\x00\x41\x00\x0b\x06\x00ab\x00\x00c" + custom; err != nil || string(got) != want {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
	if _, err := tune([]byte(header + "\x0b\x04\x01\x01\x01a")); err == nil {
		t.Error("a passive segment is taken for an active one")
	}
}

func TestUnknownOpcodeIsRefused(t *testing.T) {
	if _, err := readFunction([]byte("\x00\x12\x00\x0b")); err == nil {
		t.Error("a tail call is passed over")
	}
}

func TestTunedProgramComputesTheSame(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("Node.js runs the module, and is missing")
	}
	output := func(env []string, command ...string) string {
		cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
		cmd.Env = append(os.Environ(), env...)
		text, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", command, err, text)
		}
		return string(text)
	}
	file := filepath.Join(t.TempDir(), "flow.wasm")
	output([]string{"GOOS=js", "GOARCH=wasm"}, "go", "build", "-o", file, "./testdata/flow")
	runner := filepath.Join(strings.TrimSpace(output(nil, "go", "env", "GOROOT")), "lib/wasm/wasm_exec_node.js")
	want := output(nil, "node", runner, file)

	module, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	tuned, err := tune(module)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, tuned, 0o600); err != nil {
		t.Fatal(err)
	}
	if got := output(nil, "node", runner, file); got != want || strings.Count(got, "\n") != 7 {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	// This is how a jump ends as the assembler writes it: set the counter, and branch.
	const jump = "\x21\x00\x0c"
	if before, after := strings.Count(string(module), jump), strings.Count(string(tuned), jump); after > before/4 {
		t.Errorf("%d of %d jumps still set the counter", after, before)
	}
}
