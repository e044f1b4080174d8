//go:build !nosdk

package legacysdk

import (
	"cmp"
	"context"
	"io"
	"log"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/ccplay/ccplay/core/internal/base/fault"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/terraform"
	"github.com/ccplay/ccplay/core/internal/terraform/plan"
	"github.com/ccplay/ccplay/core/internal/terraform/schema"
)

const typeName = "resource"

// Provider serves one resource, whose Read changes nothing. No method panics: a crash comes back as
// the error that Terraform prints, and Crash then says more. It is not safe for concurrent use.
type Provider struct {
	valueType cty.Type
	resource  *sdk.Resource
	server    *sdk.GRPCProviderServer
	// result is what the next Create or Update passes to d.Set.
	result map[string]cty.Value
	crash  string
}

// New declares s on the SDK. s must have an id, and hold nothing that the SDK cannot declare.
func New(s *schema.Object, v1 bool) *Provider {
	p := &Provider{valueType: s.Type, resource: version{v1}.resource(s)}
	p.resource.CreateWithoutTimeout, p.resource.UpdateWithoutTimeout = p.write, p.write
	p.resource.ReadWithoutTimeout = func(context.Context, *sdk.ResourceData, any) diag.Diagnostics { return nil }
	p.server = sdk.NewGRPCProviderServer(&sdk.Provider{ResourcesMap: map[string]*sdk.Resource{typeName: p.resource}})
	return p
}

// Crash returns the message of the SDK's panic, or "" when there has been none.
func (p *Provider) Crash() string { return p.crash }

// Validate makes the SDK's checks of a config.
func (p *Provider) Validate(config cty.Value) []plan.Invalid {
	return p.call("ValidateResourceConfig", func(ctx context.Context) []*tfprotov5.Diagnostic {
		return must(p.server.ValidateResourceTypeConfig(ctx, &tfprotov5.ValidateResourceTypeConfigRequest{TypeName: typeName, Config: p.encode(config)})).Diagnostics
	})
}

// Plan is the provider's plan.Planner.
func (p *Provider) Plan(prior, proposed, config cty.Value) plan.Response {
	out := plan.Response{Planned: proposed, Legacy: true}
	out.Errors = asErrors(p.call("PlanResourceChange", func(ctx context.Context) []*tfprotov5.Diagnostic {
		var response *tfprotov5.PlanResourceChangeResponse
		planFrom := func(state cty.Value) {
			response = must(p.server.PlanResourceChange(ctx, &tfprotov5.PlanResourceChangeRequest{
				TypeName: typeName, PriorState: p.encode(state), ProposedNewState: p.encode(proposed), Config: p.encode(config),
			}))
			out.Planned = p.decode(response.PlannedState, proposed)
		}
		// A plan with no changes hands the state back whole, colliding elements included.
		planFrom(prior)
		if first, dropped := keepFirst(prior, p.resource); dropped && !values.Equal(out.Planned, prior) {
			planFrom(first)
		}
		for _, path := range response.RequiresReplace {
			out.Replace = append(out.Replace, ctyPath(path))
		}
		return response.Diagnostics
	}))
	slices.SortFunc(out.Replace, func(a, b cty.Path) int { return cmp.Compare(schema.PathText(a), schema.PathText(b)) })
	return out
}

// Apply runs Create, or Update when there is a prior state, and returns the new state. The
// provider's code passes each entry of result to d.Set, and its id to d.SetId. A set in result may
// be given as a list, to fix the order in which its elements are inserted.
func (p *Provider) Apply(prior, planned, config cty.Value, result map[string]cty.Value) (cty.Value, []terraform.Error) {
	state := prior
	p.result = result
	errs := asErrors(p.call("ApplyResourceChange", func(ctx context.Context) []*tfprotov5.Diagnostic {
		first, _ := keepFirst(prior, p.resource)
		response := must(p.server.ApplyResourceChange(ctx, &tfprotov5.ApplyResourceChangeRequest{
			TypeName: typeName, PriorState: p.encode(first), PlannedState: p.encode(planned), Config: p.encode(config),
		}))
		state = p.decode(response.NewState, prior)
		return response.Diagnostics
	}))
	return state, errs
}

// Refresh passes a state through Read, which is enough to change nulls inside sets.
func (p *Provider) Refresh(state cty.Value) (cty.Value, []terraform.Error) {
	errs := asErrors(p.call("ReadResource", func(ctx context.Context) []*tfprotov5.Diagnostic {
		first, _ := keepFirst(state, p.resource)
		response := must(p.server.ReadResource(ctx, &tfprotov5.ReadResourceRequest{TypeName: typeName, CurrentState: p.encode(first)}))
		state = p.decode(response.NewState, state)
		return response.Diagnostics
	}))
	return state, errs
}

func (p *Provider) write(_ context.Context, d *sdk.ResourceData, _ any) diag.Diagnostics {
	for _, name := range jsonv.Keys(p.result) {
		v := p.result[name]
		if name == "id" {
			id, _ := values.ToJSON(v).(string)
			d.SetId(id)
		} else if field := p.resource.Schema[name]; field != nil {
			if err := d.Set(name, native(v, field)); err != nil {
				return diag.Errorf("setting %s: %s", name, err)
			}
		}
	}
	return nil
}

// call makes one call of the plugin protocol and returns its errors in a fixed order.
func (p *Provider) call(method string, f func(context.Context) []*tfprotov5.Diagnostic) []plan.Invalid {
	var diagnostics []*tfprotov5.Diagnostic
	if failure := guarded(func() { diagnostics = f(context.Background()) }); failure != "" {
		p.crash = failure
		crash := terraform.Crash(method)
		return []plan.Invalid{{Summary: crash.Summary, Detail: crash.Detail}}
	}
	var found []plan.Invalid
	for _, d := range diagnostics {
		if d.Severity == tfprotov5.DiagnosticSeverityError {
			found = append(found, plan.Invalid{Path: ctyPath(d.Attribute), Summary: d.Summary, Detail: d.Detail})
		}
	}
	slices.SortFunc(found, func(a, b plan.Invalid) int {
		return cmp.Compare(schema.PathText(a.Path)+a.Summary+a.Detail, schema.PathText(b.Path)+b.Summary+b.Detail)
	})
	return found
}

// quiet guards the standard logger, to which the SDK writes.
var quiet sync.Mutex

// guarded runs SDK code without its logging, and returns the message of a panic. The calls made
// here start no goroutine, so every panic reaches this one.
func guarded(f func()) string {
	quiet.Lock()
	defer quiet.Unlock()
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	return fault.Crash(f)
}

// must is for use inside guarded.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func (p *Provider) encode(v cty.Value) *tfprotov5.DynamicValue {
	return &tfprotov5.DynamicValue{MsgPack: must(msgpack.Marshal(v, p.valueType))}
}

func (p *Provider) decode(v *tfprotov5.DynamicValue, otherwise cty.Value) cty.Value {
	if v == nil {
		return otherwise
	}
	return must(msgpack.Unmarshal(v.MsgPack, p.valueType))
}

func asErrors(found []plan.Invalid) []terraform.Error {
	var errs []terraform.Error
	for _, invalid := range found {
		errs = append(errs, terraform.Error{Summary: invalid.Summary, Detail: invalid.Detail})
	}
	return errs
}

func ctyPath(path *tftypes.AttributePath) cty.Path {
	var out cty.Path
	for _, step := range path.Steps() {
		switch step := step.(type) {
		case tftypes.AttributeName:
			out = out.GetAttr(string(step))
		case tftypes.ElementKeyString:
			out = out.IndexString(string(step))
		case tftypes.ElementKeyInt:
			out = out.IndexInt(int(step))
		default:
			return out
		}
	}
	return out
}
