package intent

import (
	"testing"

	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
)

func TestCommandQuotesForTheShell(t *testing.T) {
	got := UpdateCommand("AWS::S3::Bucket", "-a'; $(b)", []jsonpatch.Operation{{Op: jsonpatch.Add, Path: "/A", Value: []byte(`"it's"`)}})
	const want = `aws cloudcontrol update-resource \
  --type-name 'AWS::S3::Bucket' \
  --identifier='-a'\''; $(b)' \
  --patch-document '[{"op":"add","path":"/A","value":"it'\''s"}]'`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}
