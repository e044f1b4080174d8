package engine

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/diagnose/trace"
	"github.com/ccplay/ccplay/core/internal/provider/declared"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/lifecycle"
	"github.com/ccplay/ccplay/core/internal/terraform/providerschema"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// declaredKind runs a provider that is known by its schema.
type declaredKind struct {
	scenario scenario.Scenario
	file     *providerschema.File
}

// largeSchema is the size from which a provider schema is kept. The small ones that remedies make do
// not displace it.
const largeSchema = 64 << 10

func (e *Engine) schemaFile(s scenario.Scenario) (*providerschema.File, *source.Problem) {
	switch text := string(s.ProviderSchema); {
	case text == "":
		return nil, &source.Problem{
			Message:    "This kind of provider needs a `providerSchema`.",
			Suggestion: "Paste the output of `terraform providers schema -json`, or write one like `" + providerschema.Example + "`.",
		}
	case e.providerSchema != nil && e.providerSchema.Text == text:
		return e.providerSchema, nil
	default:
		file, problem := providerschema.Parse(text)
		if len(text) >= largeSchema {
			e.providerSchema = file
		}
		return file, problem
	}
}

func (k declaredKind) types() []string { return k.file.Types() }

// accepts takes any type when the schema has none of them, so that the problem can name what it lacks.
func (k declaredKind) accepts(inConfig []string) func(string) bool {
	if slices.ContainsFunc(inConfig, k.file.Has) {
		return k.file.Has
	}
	return func(string) bool { return true }
}

func (k declaredKind) load(sub *Subject) (problem *source.Problem) {
	if types := k.types(); sub.Type == "" && len(types) == 1 {
		sub.Type = types[0]
	}
	s := k.scenario
	if sub.declared, problem = k.file.Resource(sub.Type, string(s.Behaviors), declared.SDK(s.SDK).IsLegacy()); problem != nil {
		return problem
	}
	printed := schema.Marshal(sub.declared.Object)
	sub.Schema, sub.printed = sub.declared.Object, func() json.RawMessage { return printed }
	sub.Key = fmt.Sprintf("%s/%s/%08x/%08x", s.SDK, sub.Type, crc32.ChecksumIEEE(printed), crc32.ChecksumIEEE([]byte(s.Behaviors)))
	return nil
}

func (k declaredKind) trace(sub *Subject, in lifecycle.Input, d *documents) (*trace.Trace, []source.Problem) {
	s, sdk := k.scenario, declared.SDK(k.scenario.SDK)
	if in.Config == nil {
		t := trace.OfSchema(in.Schema)
		t.Declared = &declared.Provider{Resource: sub.declared, SDK: sdk}
		return t, nil
	}
	// There is no API to read from, so the state is what the plan starts from.
	in.State, in.IsRefreshed = d.state(s.State, in.Schema), true
	if sdk.IsLegacy() && !in.State.IsNull() && d.problems == nil && values.ZeroFilledText(in.State.GetAttr("id")) == `""` {
		d.note(source.New("state", string(s.State)).Problem(0, 1,
			"`state` has no `id`, and to the legacy SDK a resource without one does not exist.", "Add `\"id\": \"id-1\"`."))
	}
	given, problem := declared.ReadResult(in.Schema, string(s.Result))
	if d.note(problem); d.problems != nil {
		return nil, d.problems
	}
	return trace.OfDeclared(in, declared.New(sub.declared, sdk, given))
}
