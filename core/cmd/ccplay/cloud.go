package main

import (
	"errors"
	"flag"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/ccplay/ccplay/core/internal/aws/sample"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/cloud"
	"github.com/ccplay/ccplay/core/internal/provider/awscc"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

const defaultCloudPort = 8081

func cloudCommand(a *app, flags *flag.FlagSet) action {
	var options cloud.Options
	var schemas []string
	port := flags.Int("port", -1, "the `PORT` on 127.0.0.1; by default 8081, or any free one if that is taken")
	version := flags.String("release", "", "take the schemas of this awscc `VERSION`; by default the newest that is modelled")
	page := flags.String("page", fmt.Sprintf("http://127.0.0.1:%d/", defaultPort), "the `URL` of the page that links open; by default that of ccplay serve")
	flags.Func("shuffle", "hold unordered lists in another order, which the number `SEED` picks", func(text string) error {
		seed, err := strconv.ParseInt(text, 10, 64)
		if options.Shuffle = new(uint64(seed)); err != nil {
			return errNoSeed
		}
		return nil
	})
	flags.Func("schema", "add the resource schema in this `FILE`; the flag may be repeated", func(path string) error {
		schemas = append(schemas, path)
		return nil
	})
	return func(operands []string) (int, error) {
		if len(operands) > 0 {
			return 0, misuse("cloud", "cloud takes only flags.")
		}
		release, problem := awscc.FindRelease(*version)
		if problem != nil {
			return 0, problem
		}
		if _, problem := a.catalog.Sets(); problem != nil && schemas == nil {
			return 0, problem
		}
		options.Release, options.Log = release.Version, func(w cloud.Write) { a.stdout.cloudWrite(w, *page) }
		c := cloud.New(a.catalog, options)
		for _, path := range schemas {
			in, err := a.readSchema(path)
			if err == nil {
				err = asError(c.Register(in.scenario.Schema))
			}
			if err != nil {
				a.stderr.problem(*source.AsProblem(err), in)
				return exitUnusable, nil
			}
		}
		listener, err := listen(*port, defaultCloudPort)
		if err != nil {
			return 0, err
		}
		a.stdout.cloudGreeting("http://"+listener.Addr().String(), options)
		server := http.Server{Handler: cloudHandler(c), ReadTimeout: time.Minute, MaxHeaderBytes: 64 << 10}
		return 0, server.Serve(listener)
	}
}

var errNoSeed = errors.New("it is no whole number")

const cloudSetup = `provider "awscc" {
  region                  = "REGION"
  access_key              = "ccplay"
  secret_key              = "ccplay"
  skip_metadata_api_check = true
  endpoints = {
    cloudcontrolapi = "URL"
    iam             = "URL"
    sts             = "URL"
  }
}`

const cloudEnvironment = `unset AWS_PROFILE AWS_SESSION_TOKEN
export AWS_ENDPOINT_URL=URL
export AWS_ACCESS_KEY_ID=ccplay AWS_SECRET_ACCESS_KEY=ccplay
export AWS_REGION=REGION AWS_DEFAULT_REGION=REGION AWS_EC2_METADATA_DISABLED=true`

func (t *terminal) cloudGreeting(url string, o cloud.Options) {
	t.line("A model of Cloud Control is at ", cyan.of(url), " (Ctrl+C stops it)")
	about := "It is a model and not AWS: no type's own handler runs, and it keeps everything in memory. Its schemas are the catalog's for awscc " + o.Release + "."
	if o.Shuffle != nil {
		about += " It holds unordered lists in another order than they are sent in."
	}
	t.prose(plain.of(""), plain.of(about))
	fill := strings.NewReplacer(`"URL"`, `"`+url+`"`, "=URL", "="+url, `"REGION"`, `"`+sample.Region+`"`, "=REGION", "="+sample.Region)
	t.heading("For Terraform, in a directory with no real state")
	t.block("", fill.Replace(cloudSetup))
	t.heading("For Pulumi, the AWS CLI and the SDKs, in a shell of their own")
	t.block("", fill.Replace(cloudEnvironment))
	t.line()
}

// cloudWrite logs a write. The link holds the request as it was sent, write-only values and all.
func (t *terminal) cloudWrite(w cloud.Write, page string) {
	subject := strings.TrimSpace(w.Operation + " " + prose.Brief(w.Type) + " " + prose.Brief(w.Identifier))
	t.line(statusMark(w.Verdict.Status), bold.of(oneLine(subject)), ": ", oneLine(prose.FirstLine(w.Verdict.Headline)))
	if w.Scenario.IsZero() {
		return
	}
	if link, err := scenario.EncodeLink(w.Scenario, scenario.Position{}); err == nil {
		t.line("  ", faint.of(page+link))
	}
}
