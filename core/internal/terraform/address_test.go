package terraform

import "testing"

func TestAddresses(t *testing.T) {
	for text, want := range map[string]string{
		`awscc_s3_bucket.logs`: "awscc_s3_bucket.logs",
		`module.a["x.y\"]"].module.b[0].awscc_s3_bucket.logs["eu"]`: "module.a.module.b.awscc_s3_bucket.logs",
		`module.a`: "", `data.aws_region.here`: "", `logs`: "", `a.b[`: "",
	} {
		a, ok := ParseAddress(text)
		if ok != (want != "") || ok && (a.Block() != want || a.String() != text || a.Provider() != "awscc") {
			t.Errorf("%s gives %+v", text, a)
		}
	}
}
