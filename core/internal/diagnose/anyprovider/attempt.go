package anyprovider

import (
	"fmt"
	"maps"
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/base/values"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/provider/declared"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

// attempt is one try at a scenario that gives the error.
type attempt struct {
	*search
	s       scenario.Scenario
	guesses []scenario.Guess
	// fresh is true when the config is written from the error, and byDefault when a value that the
	// provider plans by itself is taken for a default, and not for one that it keeps from the state.
	fresh, byDefault bool

	// inferred is nil when the provider schema is given.
	inferred *shape
	root     place
	// obstacle says what stopped the attempt.
	obstacle string
}

func (a *attempt) assume(input, text, confirm string) {
	a.guesses = append(a.guesses, scenario.Guess{Input: input, Text: text, Confirm: confirm})
}

func (a *attempt) isLegacy() bool { return declared.SDK(a.s.SDK).IsLegacy() }

func (a *attempt) run() *engine.Result {
	s := a.s
	s.LoggedError = ""
	return a.engine.Run(s, engine.Options{Quick: true, NoSchema: true, NoChoices: true})
}

// build fills in what the scenario lacks, and reports whether it then gives the error.
func (a *attempt) build() bool {
	if a.s.ProviderSchema == "" {
		a.inferred = shapeOfClaims(a.claims)
		if !a.fresh {
			v, blocks := a.instance.Loosely()
			a.inferred.merge(shapeOfConfig(v, "", blocks))
		}
		a.assume("providerSchema", "The schema is the smallest that fits the error and the config.", "terraform providers schema -json")
	}
	if !a.loadSchema() || !a.arrangePlan() {
		return false
	}
	if a.s.Result == "" {
		t := a.run().Trace
		if t == nil || t.Change == nil || len(t.Change.Errors) > 0 {
			return a.verify()
		}
		a.s.Result = scenario.Doc(jsonv.Pretty(resultFor(a.root, t.Change.Planned, a.claims, a.isLegacy())) + "\n")
		text := a.claims[0].describe()
		if more := len(a.claims) - 1; more > 0 {
			text += fmt.Sprintf(" The rest of the result follows the %s.", prose.Count(more, "other error"))
		}
		a.assume("result", text, "")
	}
	return a.verify()
}

func (a *attempt) verify() bool {
	r := a.run()
	if a.isGivenBy(r.Errors) {
		return true
	}
	a.obstacle = "The nearest scenario ends otherwise: " + prose.Uncapitalised(r.Verdict.Headline)
	return false
}

func (a *attempt) loadSchema() bool {
	if a.inferred != nil {
		a.s.ProviderSchema = scenario.Doc(jsonv.Pretty(a.inferred.schema(a.isLegacy())) + "\n")
	}
	object := a.engine.Schema(a.s, a.address.Type)
	if object == nil {
		a.obstacle = a.run().Verdict.Headline
		return false
	}
	a.root = rootOf(object)
	for _, c := range a.claims {
		if !a.root.has(c.path) {
			a.obstacle = fmt.Sprintf("The provider schema has no %s. Is it of the release that failed?", prose.Code(c.path.String()))
			return false
		}
	}
	return true
}

// arrangePlan sees to it that the plan holds what the error says it did.
func (a *attempt) arrangePlan() bool {
	var configured any = a.root.least(1)
	if !a.fresh {
		a.fillPlaceholders()
		decoded := a.decode()
		if decoded == nil {
			return a.verify()
		}
		configured = values.ToJSON(decoded.Value)
	}
	plan := wantedPlan(a.root, configured, a.claims, a.fresh)
	d := &division{fresh: a.fresh, carried: map[string]any{}}
	needed := d.object(a.root.attribute.Nested, "", configured, plan)
	if a.fresh && !a.writeConfig(needed) {
		return false
	}
	if len(d.carried) > 0 && a.s.Behaviors == "" && !a.carry(d.carried) {
		return false
	}
	isUpdate := slices.ContainsFunc(a.claims, func(c claim) bool { return c.isUpdate }) || len(d.carried) > 0 && !a.byDefault
	if state, ok := earlierState(a.root, plan, a.claims); ok && isUpdate && a.s.State == "" && a.s.Before == "" && len(a.s.BeforeFiles) == 0 {
		maps.DeleteFunc(state, func(_ string, v any) bool { return v == nil })
		if a.isLegacy() {
			state["id"] = madeUp(1)
		}
		a.s.State = scenario.Doc(jsonv.Pretty(state) + "\n")
		a.assume("state", "The resource exists, and the plan changes one other argument.", "terraform state show "+prose.ShellWord(a.address.String()))
	}
	return true
}

func (a *attempt) decode() *config.Decoded {
	sub, problems := a.engine.Subject(a.s)
	if problems != nil {
		return nil
	}
	return sub.Instance.Decode(sub.Schema)
}

func (a *attempt) writeConfig(needed any) bool {
	object := a.root.attribute.Nested
	v, problem := values.FromJSON(source.New("config", jsonv.Compact(needed)), needed, object.Type)
	if problem != nil {
		a.obstacle = "The values in the error do not have the types of the provider schema."
		return false
	}
	if !a.s.HasConfig() {
		a.s.Config, a.s.Resource, a.s.Type = config.Write(a.address.Type, a.address.Name, object, v), "", ""
		a.assume("config", "The config is the smallest that plans what the error shows.", "")
		return true
	}
	a.s.Config += standInHeading + config.Write(a.address.Type, standInName, object, v)
	a.s.Resource = a.address.Type + "." + standInName
	a.assume("resource", fmt.Sprintf("%s does not plan what the error shows, so a block that does runs in its place.", prose.Code(a.address.String())), "")
	return true
}

// carry has the provider plan the values that no config sets.
func (a *attempt) carry(carried map[string]any) bool {
	behaviors, names := map[string]any{}, jsonv.Keys(carried)
	for _, name := range names {
		if behaviors[name] = (map[string]any{"useStateForUnknown": true}); a.byDefault {
			behaviors[name] = map[string]any{"default": carried[name]}
		}
		if a.inferred != nil {
			a.inferred.named(name).computed = true
		}
	}
	a.s.Behaviors = scenario.Doc(jsonv.Pretty(behaviors) + "\n")
	for i, name := range names {
		names[i] = prose.Code(name)
	}
	text := "The config does not set %s, so the provider is taken to keep it from the state. A default would give the same error."
	if a.byDefault {
		text = "The config does not set %s, so the planned value is taken for the provider's default. It may also have been kept from the state."
	}
	a.assume("behaviors", fmt.Sprintf(text, prose.List(names)), "")
	return a.loadSchema()
}
