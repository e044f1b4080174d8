package core_test

import (
	"encoding/json"
	"fmt"
	"io/fs"

	"github.com/ccplay/ccplay/core"
)

func ExampleCore_Run() {
	noCatalog := func(string) ([]byte, error) { return nil, fs.ErrNotExist }
	answer := core.New(noCatalog).Run([]byte(`{
		"release": "1.18.0",
		"schema": {"typeName": "AWS::Demo::Thing", "properties": {"Ports": {"type": "array", "items": {"type": "integer"}}}},
		"before": "resource \"awscc_demo_thing\" \"a\" { ports = [80, 443, 8080] }",
		"config": "resource \"awscc_demo_thing\" \"a\" { ports = [80] }"
	}`))
	var report struct {
		Patch      json.RawMessage
		CloudError struct{ Message string }
		Findings   []struct{ Code string }
	}
	if err := json.Unmarshal(answer, &report); err != nil {
		panic(err)
	}
	fmt.Printf("%s\n%s\n%s\n", report.Patch, report.CloudError.Message, report.Findings[0].Code)
	// Output:
	// [{"op":"remove","path":"/Ports/1"},{"op":"remove","path":"/Ports/2"}]
	// index Out of bound, index is greater than 1
	// remove-order
}
