package importer

import (
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform"
)

// stored is one instance in a state.
type stored struct {
	identity
	attributes map[string]any
	sensitive  []string
	// isData marks a data source, and isTainted what Terraform will make anew.
	isData, isTainted bool
}

// Stored is what a state holds of one instance.
type Stored struct {
	Attributes map[string]any
	// IsTainted is true when Terraform will make it anew.
	IsTainted bool

	sensitive []string
}

// Into returns a scenario with the instance as its state.
func (s Stored) Into(into scenario.Scenario) scenario.Scenario {
	into.State, into.Sensitive = scenario.Doc(stateText(s.Attributes)), scenario.Doc(pathsText(s.sensitive))
	return into
}

// State reads a state file, or `terraform show -json` of one, by address. It has the data sources too.
func State(f File) (map[string]Stored, *source.Problem) {
	v, problem := document(f, "a state", "Use the output of `terraform state pull`.", "resources", "values", "lineage")
	all := map[string]Stored{}
	for _, s := range storedIn(v) {
		all[s.address] = Stored{s.attributes, s.isTainted, s.sensitive}
	}
	return all, problem
}

// readState reads a state file, a piece of one, or `terraform show -json` of a state.
func (e *evidence) readState(v any) {
	before := e.recognised
	for _, s := range storedIn(v) {
		if !s.isData {
			e.addState(s, stated)
		}
	}
	if e.recognised == before {
		e.note("A state that has no resources")
	}
}

func storedIn(v any) (all []stored) {
	switch {
	case get(v, "values") != nil:
		return storedInModule(get(v, "values", "root_module"))
	case get(v, "resources") != nil:
		for _, resource := range list(v, "resources") {
			all = append(all, storedInResource(resource)...)
		}
		return all
	case get(v, "instances") != nil:
		return storedInResource(v)
	}
	return []stored{{attributes: object(v, "attributes"), sensitive: listedPaths(list(v, "sensitive_attributes"))}}
}

func storedInModule(module any) (all []stored) {
	for _, resource := range list(module, "resources") {
		if !isDeposed(resource) {
			all = append(all, stored{
				identity: identity{address: str(resource, "address"), kind: str(resource, "type")}, attributes: object(resource, "values"),
				sensitive: markedPaths("", get(resource, "sensitive_values")), isData: isData(resource), isTainted: get(resource, "tainted") == true,
			})
		}
	}
	for _, child := range list(module, "child_modules") {
		all = append(all, storedInModule(child)...)
	}
	return all
}

func storedInResource(resource any) (all []stored) {
	for _, instance := range list(resource, "instances") {
		who := identity{kind: str(resource, "type")}
		if name := str(resource, "name"); who.kind != "" && name != "" {
			if who.address = who.kind + "." + name; isData(resource) {
				who.address = "data." + who.address
			}
			if module := str(resource, "module"); module != "" {
				who.address = module + "." + who.address
			}
			if key, isName := get(instance, "index_key").(string); isName {
				who.address += string(terraform.NameKey(key))
			} else if index := get(instance, "index_key"); index != nil {
				who.address += "[" + jsonv.Compact(index) + "]"
			}
		}
		if !isDeposed(instance) {
			all = append(all, stored{
				identity: who, attributes: object(instance, "attributes"), sensitive: listedPaths(list(instance, "sensitive_attributes")),
				isData: isData(resource), isTainted: str(instance, "status") == "tainted",
			})
		}
	}
	return all
}

func isData(v any) bool { return str(v, "mode") == "data" }

// isDeposed is true for an object that only waits to be destroyed.
func isDeposed(v any) bool { return str(v, "deposed") != "" || str(v, "deposed_key") != "" }

func isCurrent(v any) bool { return !isData(v) && !isDeposed(v) }

func (e *evidence) addState(instance stored, t trust) *sighting {
	s := &sighting{identity: instance.identity}
	if attributes := instance.attributes; attributes != nil {
		s.identifier = str(attributes, "id")
		s.add(e.part("The prior state", fieldState, t, func(scenario.Scenario) string { return stateText(attributes) }))
	}
	if instance.sensitive != nil {
		s.add(e.part("What Terraform marks as sensitive", "sensitive", t, fixed(pathsText(instance.sensitive))))
	}
	e.sightings = append(e.sightings, s)
	return s
}

func stateText(attributes map[string]any) string {
	return jsonv.Pretty(withoutNulls(attributes)) + "\n"
}

// withoutNulls leaves out the top-level nulls, which a scenario reads back as null.
func withoutNulls(attributes map[string]any) map[string]any {
	present := map[string]any{}
	for name, v := range attributes {
		if v != nil {
			present[name] = v
		}
	}
	return present
}
