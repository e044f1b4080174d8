// Command parity prints requests of the page with the answers that the native core gives, one on
// each line. A browser test requires the same answers of the wasm modules.
//
//	parity ROOT
//
// ROOT is the checkout, which holds the examples, the recordings and the tested expressions.
package main

import (
	"bytes"
	"encoding/json"
	"log"
	"os"
	"path/filepath"

	"github.com/ccplay/ccplay/core"
	"github.com/ccplay/ccplay/core/internal/aws/catalog/local"
	"github.com/ccplay/ccplay/core/internal/dev/recording"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/scenario/example"
)

type exchange struct {
	Name     string           `json:"name"`
	Request  protocol.Request `json:"request"`
	Response json.RawMessage  `json:"response"`
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: parity ROOT")
	}
	native, out := core.New(local.Read), json.NewEncoder(os.Stdout)
	for _, list := range []func(root string) ([]exchange, error){examples, recordings, expressions} {
		exchanges, err := list(os.Args[1])
		if err != nil {
			log.Fatal(err)
		}
		for _, x := range exchanges {
			request, _ := json.Marshal(x.Request) // It holds only text.
			x.Response = native.Handle(request)
			if err := out.Encode(x); err != nil {
				log.Fatal(err)
			}
		}
	}
}

func run(name string, s scenario.Scenario) exchange {
	return exchange{Name: name, Request: protocol.Request{Op: "run", Scenario: s}}
}

func examples(root string) ([]exchange, error) {
	folders, err := filepath.Glob(filepath.Join(root, "examples/*/example.json"))
	var all []exchange
	for _, meta := range folders {
		e, err := example.Load(os.DirFS(filepath.Dir(meta)))
		if err != nil {
			return nil, err
		}
		x := run("example "+filepath.Base(filepath.Dir(meta)), e.Scenario)
		x.Request.Full = true
		all = append(all, x)
	}
	return all, err
}

func recordings(root string) ([]exchange, error) {
	cases, err := recording.Load(filepath.Join(root, "core/internal/dev/recording/testdata/named.jsonl.gz"))
	var all []exchange
	for _, c := range cases {
		all = append(all, run("recording "+c.Name, c.Scenario))
	}
	return all, err
}

// expressions puts each tested expression in a resource. One is shared and exported too, since
// every request that evaluates must find its way to the module that has the function.
func expressions(root string) ([]exchange, error) {
	data, err := os.ReadFile(filepath.Join(root, "core/internal/terraform/config/eval/testdata/terraform.jsonl"))
	if err != nil {
		return nil, err
	}
	inResource := func(expr string) scenario.Scenario {
		return scenario.Scenario{Config: "resource \"awscc_ssm_parameter\" \"a\" {\n  type  = \"String\"\n  value = jsonencode(" + expr + "\n)\n}\n"}
	}
	var all []exchange
	for line := range bytes.Lines(data) {
		var c struct{ Expr string }
		if err := json.Unmarshal(line, &c); err != nil {
			return nil, err
		}
		all = append(all, run("expression "+c.Expr, inResource(c.Expr)))
	}
	all = append(all, run("expression base64gzip", inResource(`base64gzip("a")`)), run("a comment", inResource("1 # md5(x)")))
	for _, op := range []string{"names", "markdown", "minimise"} {
		all = append(all, exchange{Name: "request " + op, Request: protocol.Request{Op: op, Scenario: inResource(`md5("a")`)}})
	}
	return all, nil
}
