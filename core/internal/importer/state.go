package importer

import (
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// readState reads a state file, a piece of one, or `terraform show -json` of a state.
func (e *evidence) readState(v any) {
	before := e.recognised
	switch {
	case get(v, "values") != nil:
		e.readStateModule(get(v, "values", "root_module"))
	case get(v, "resources") != nil:
		for _, resource := range list(v, "resources") {
			e.readStateResource(resource)
		}
	case get(v, "instances") != nil:
		e.readStateResource(v)
	default:
		e.addState(identity{}, object(v, "attributes"), stated)
	}
	if e.recognised == before {
		e.note("A state that has no resources")
	}
}

func (e *evidence) readStateModule(module any) {
	for _, resource := range list(module, "resources") {
		if isCurrent(resource) {
			e.addState(identity{address: str(resource, "address"), kind: str(resource, "type")}, object(resource, "values"), stated)
		}
	}
	for _, child := range list(module, "child_modules") {
		e.readStateModule(child)
	}
}

func (e *evidence) readStateResource(resource any) {
	for _, instance := range list(resource, "instances") {
		who := identity{kind: str(resource, "type")}
		if name := str(resource, "name"); who.kind != "" && name != "" {
			who.address = who.kind + "." + name
			if module := str(resource, "module"); module != "" {
				who.address = module + "." + who.address
			}
			if key := get(instance, "index_key"); key != nil {
				who.address += "[" + jsonv.Compact(key) + "]"
			}
		}
		if isCurrent(resource) && isCurrent(instance) {
			e.addState(who, object(instance, "attributes"), stated)
		}
	}
}

// isCurrent is false for a data source, and for an object that only waits to be destroyed.
func isCurrent(v any) bool {
	return str(v, "mode") != "data" && str(v, "deposed") == "" && str(v, "deposed_key") == ""
}

func (e *evidence) addState(who identity, attributes map[string]any, t trust) *sighting {
	s := &sighting{identity: who}
	if attributes != nil {
		s.identifier = str(attributes, "id")
		s.add(e.part("The prior state", fieldState, t, func(scenario.Scenario) string { return stateText(attributes) }))
	}
	e.sightings = append(e.sightings, s)
	return s
}

// stateText leaves out the top-level nulls, which a scenario reads back as null.
func stateText(attributes map[string]any) string {
	present := map[string]any{}
	for name, v := range attributes {
		if v != nil {
			present[name] = v
		}
	}
	return jsonv.Pretty(present) + "\n"
}
