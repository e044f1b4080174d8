// Command masking measures how often recordings can be masked, and how many values must be kept.
//
//	go run ./core/internal/dev/masking [-every N] [-show] FILE.jsonl.gz...
//
// A recording that names a schemaFile takes it from the folder schemas beside its file.
package main

import (
	"bufio"
	"compress/gzip"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/ccplay/ccplay/core/internal/aws/catalog/local"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/share/mask"
)

type recorded struct {
	Name       string
	SchemaFile string
	Scenario   scenario.Scenario
}

func main() {
	every := flag.Int("every", 1, "take one case in `N`")
	show := flag.Bool("show", false, "name each case that fails or keeps a value")
	flag.Parse()
	e := engine.New(local.Catalog())
	fmt.Println("| Recordings | Cases | Masked | With nothing kept | Values | Values kept |\n| --- | --: | --: | --: | --: | --: |")
	for _, path := range flag.Args() {
		cases, err := load(path, *every)
		if err != nil {
			log.Fatal(err)
		}
		var finished, clean, values, kept int
		for _, c := range cases {
			masked, problem := mask.Mask(e, c.Scenario, nil)
			if problem != nil {
				if *show {
					log.Println(c.Name, problem.Message)
				}
				continue
			}
			before := kept
			for _, v := range masked.Values {
				if values++; v.Needed {
					kept++
				}
			}
			if finished++; kept == before {
				clean++
			} else if *show {
				log.Println(c.Name, masked.Warnings[0])
			}
		}
		fmt.Printf("| %s | %d | %d | %d | %d | %d |\n", filepath.Base(path), len(cases), finished, clean, values, kept)
	}
}

func load(path string, every int) (cases []recorded, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	lines, err := gzip.NewReader(bufio.NewReader(file))
	if err != nil {
		return nil, err
	}
	for i, decoder := 0, json.NewDecoder(lines); decoder.More(); i++ {
		var c recorded
		if err := decoder.Decode(&c); err != nil {
			return nil, err
		}
		if i%every != 0 {
			continue
		}
		if c.SchemaFile != "" {
			schema, err := os.ReadFile(filepath.Join(filepath.Dir(path), "schemas", c.SchemaFile))
			if err != nil {
				return nil, err
			}
			c.Scenario.Schema = scenario.Doc(schema)
		}
		cases = append(cases, c)
	}
	return cases, nil
}
