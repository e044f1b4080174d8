package main

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"testing"
)

func namedBucket(name string) string {
	return fmt.Sprintf(`{"config": "resource \"awscc_s3_bucket\" \"%s\" {}"}`, name)
}

func TestBatchAnswersEveryLineInOrder(t *testing.T) {
	type line struct{ text, want string }
	lines := []line{
		{"\ufeff" + namedBucket("first") + "\r", "awscc_s3_bucket.first"},
		{"not JSON", "not valid JSON"},
		{"", "not valid JSON"},
		{`{"config": "` + strings.Repeat("x", 40_000_000) + `"}`, "`config` is larger than the limit"},
		{strings.Repeat("x", 70_000_000), "The scenario is larger than the limit"},
		{`{"live": ` + strings.Repeat("[", 100_000), "nests deeper"},
	}
	for i := range 20 {
		lines = append(lines, line{namedBucket(fmt.Sprint("b", i)), fmt.Sprint("awscc_s3_bucket.b", i, ";")})
	}
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.text
	}
	answers := strings.Split(strings.TrimSuffix(ccplay(strings.Join(texts, "\n"), "batch").expect(t, exitOK).stdout, "\n"), "\n")
	if len(answers) != len(lines) {
		t.Fatalf("%d lines got %d answers", len(lines), len(answers))
	}
	for i, answer := range answers {
		r := parseReport(t, answer)
		if got := fmt.Sprint(r.Resource, ";", r.Problems); !strings.Contains(got, lines[i].want) {
			t.Errorf("line %d gives %s, want %s", i+1, got, lines[i].want)
		}
	}
}

func TestBatchAnswersBeforeItsInputEnds(t *testing.T) {
	stdin, questions := io.Pipe()
	answers, stdout := io.Pipe()
	a := app{stdin: stdin, stdout: &terminal{out: stdout}, stderr: &terminal{out: io.Discard}, catalog: testCatalog}
	status := make(chan int)
	go func() { status <- a.main([]string{"batch"}) }()
	if _, err := io.WriteString(questions, namedBucket("one")+"\n"); err != nil {
		t.Fatal(err)
	}
	answer, err := bufio.NewReader(answers).ReadString('\n')
	if err != nil || parseReport(t, answer).Resource != "awscc_s3_bucket.one" {
		t.Errorf("the answer is %.100s, error %v", answer, err)
	}
	if err := questions.Close(); err != nil || <-status != exitOK {
		t.Errorf("batch did not end well: %v", err)
	}
}
