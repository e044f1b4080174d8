package lifecycle

import (
	"fmt"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/dev/shorthand"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

// script is a provider that notes its calls, and fails or misbehaves where it is told to.
type script struct {
	schema *schema.Object
	calls  []string
	// failAt is the number of the call that fails, counted from 1.
	failAt int
	// returns, if set, is the name that an apply stores.
	returns string
	legacy  bool
}

func (s *script) call(name string) []terraform.Error {
	if s.calls = append(s.calls, name); len(s.calls) == s.failAt {
		return []terraform.Error{{Summary: name + " fails"}}
	}
	return nil
}

func (s *script) Validate(cty.Value) []plan.Invalid {
	if errs := s.call("validate"); errs != nil {
		return []plan.Invalid{{Summary: errs[0].Summary}}
	}
	return nil
}

func (s *script) Read(state cty.Value) (cty.Value, []terraform.Error) { return state, s.call("read") }

func (s *script) Plan(_, proposed, _ cty.Value) plan.Response {
	return plan.Response{Planned: proposed, Errors: s.call("plan"), Legacy: s.legacy}
}

func (s *script) Apply(c *plan.Change) (cty.Value, []terraform.Error) {
	if s.returns != "" {
		return values.With(c.Planned, "name", cty.StringVal(s.returns)), s.call("apply")
	}
	return c.Planned, s.call("apply")
}

func (s *script) Establish(c *plan.Change) (cty.Value, []terraform.Error) {
	return c.Planned, s.call("establish")
}

func (s *script) decode(t *testing.T, name string) *config.Decoded {
	if name == "" {
		return nil
	}
	file, _ := config.Parse(source.New("config", `resource "demo_thing" "a" { name = "`+name+`" }`))
	instance, _, problems := file.Select("", func(string) bool { return true })
	if problems != nil {
		t.Fatal(problems)
	}
	return instance.Decode(s.schema)
}

func TestPhases(t *testing.T) {
	const state = `{'name': 'old'}`
	for _, c := range []struct {
		name, before, state string
		refreshed           bool
		provider            script
		calls, want         string
	}{
		{name: "create", calls: "validate plan apply read plan", want: "create, then no-op"},
		{name: "update", state: state, calls: "validate read plan apply read plan", want: "update, then no-op"},
		{name: "refreshed state", state: state, refreshed: true, calls: "validate plan apply read plan", want: "update, then no-op"},
		{name: "before", before: "old", calls: "validate plan establish validate read plan apply read plan", want: "update, then no-op"},
		{name: "a state wins over before", before: "new", state: state, calls: "validate read plan apply read plan", want: "update, then no-op"},
		{name: "invalid before", before: "old", provider: script{failAt: 1}, calls: "validate", want: "`before` cannot have been applied. validate fails: "},
		{name: "invalid config", state: state, provider: script{failAt: 1}, calls: "validate", want: "error, phase 1: validate fails"},
		{name: "failed read", state: state, provider: script{failAt: 2}, calls: "validate read", want: "error, phase 2: read fails"},
		{name: "failed apply", provider: script{failAt: 3}, calls: "validate plan apply", want: "create, phase 4: apply fails"},
		{name: "failed second read", provider: script{failAt: 4}, calls: "validate plan apply read", want: "create, then error"},
		{name: "inconsistent", provider: script{returns: "NEW"}, calls: "validate plan apply", want: "create, phase 5: Provider produced inconsistent result after apply"},
		{name: "tolerated", provider: script{returns: "NEW", legacy: true}, calls: "validate plan apply read plan", want: "create, then update"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := &c.provider
			p.schema = shorthand.ProviderSchema(t, `{"attributes": {"name": {"type": "string", "required": true}}}`, "")
			trip, problems := Run(Input{
				Provider: p, Schema: p.schema, Config: p.decode(t, "new"), Before: p.decode(t, c.before),
				State: shorthand.Value(t, p.schema, c.state), IsRefreshed: c.refreshed,
			})
			var got string
			switch {
			case problems != nil:
				got = problems[0].Message
			case trip.Next == nil:
				got = fmt.Sprintf("%s, phase %d: %s", trip.Action(), trip.FailedAt, trip.Errors[0].Summary)
			default:
				got = fmt.Sprintf("%s, then %s", trip.Action(), trip.Next.Action)
			}
			if calls := strings.Join(p.calls, " "); got != c.want || calls != c.calls {
				t.Errorf("got %q after %s\nwant %q after %s", got, calls, c.want, c.calls)
			}
		})
	}
}
