package catalog

import (
	"errors"
	"slices"
	"testing"
)

const sets = `[
  {"version": "old", "types": {"AWS::S3": ["Bucket", "BucketPolicy"], "AWS::EC2": ["VPCEndpoint"]}},
  {"version": "new", "types": {"AWS::S3": ["Bucket", "Table"], "My::Own": ["Thing"]}}
]`

// read gives each schema file its own name as its text.
func read(name string) ([]byte, error) {
	if name == IndexFile {
		return []byte(sets), nil
	}
	return []byte(name), nil
}

func TestLookup(t *testing.T) {
	c := New(read)
	for _, test := range []struct{ version, resourceType, want string }{
		{"", "awscc_s3_bucket", "new/AWS_S3_Bucket.json"},
		{"old", "AWS::S3::Bucket", "old/AWS_S3_Bucket.json"},
		{"", "awscc_s3_bucket_policy", "old/AWS_S3_BucketPolicy.json"},
		{"", "awscc_ec2_vpc_endpoint", "old/AWS_EC2_VPCEndpoint.json"},
		{"old", "awscc_s3_table", "new/AWS_S3_Table.json"},
		{"../elsewhere", "awscc_s3_bucket", "new/AWS_S3_Bucket.json"},
		{"", "My::Own::Thing", "new/My_Own_Thing.json"},
	} {
		entry, problem := c.Lookup(test.version, "", test.resourceType)
		if problem != nil || entry.Text != test.want || File(entry.Version, entry.CloudType) != test.want {
			t.Errorf("%v gives %+v, %v", test, entry, problem)
		}
	}
	want := []string{"AWS::EC2::VPCEndpoint", "AWS::S3::Bucket", "AWS::S3::BucketPolicy", "AWS::S3::Table", "My::Own::Thing"}
	if got := c.Types(""); !slices.Equal(got, want) {
		t.Errorf("the types are %v", got)
	}
}

func TestNearest(t *testing.T) {
	for resourceType, want := range map[string]string{
		"awscc_s3_buckt": "AWS::S3::Bucket", "aws_s3_bucket": "AWS::S3::Bucket", "AWS::S3::Buckets": "AWS::S3::Bucket", "awscc_quantum_relay": "", "": "",
	} {
		if got := New(read).Nearest("", resourceType); got != want {
			t.Errorf("%q gives %q, want %q", resourceType, got, want)
		}
	}
}

func TestOnlyFailedReadsAreRepeated(t *testing.T) {
	reads := map[string]int{}
	c := New(func(name string) ([]byte, error) {
		if reads[name]++; reads[name] == 1 {
			return nil, errors.New("offline")
		}
		return read(name)
	})
	for i, wantFailure := range []bool{true, true, false, false} {
		if _, problem := c.Newest("awscc_s3_bucket"); (problem != nil) != wantFailure {
			t.Errorf("lookup %d gives %v", i+1, problem)
		}
	}
	if reads[IndexFile] != 2 || reads["new/AWS_S3_Bucket.json"] != 2 {
		t.Errorf("the reads were %v", reads)
	}
}
