package importer

import (
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/scenario"
)

// model is a resource's document in Cloud Control's names. Nothing in it says whether AWS holds it or
// was asked to create it.
type model struct{ file, text string }

// placeModels takes each for a live model, unless something shows that it was sent: a command that
// names its file, the file's own name, a create that failed, or a type that is given for it alone.
func (e *evidence) placeModels(into scenario.Scenario) {
	has := func(test func(*sighting) bool) bool { return slices.ContainsFunc(e.sightings, test) }
	createFailed := strings.Contains(into.LoggedError, "CreateResource") || has(func(s *sighting) bool { return strings.Contains(s.failure, "CreateResource") })
	awaited := createFailed || slices.ContainsFunc(e.referred, func(r referred) bool { return r.field == fieldLoggedDesired })
	typed := into.Type != "" || has(func(s *sighting) bool { return s.wholeType && s.parts == nil })
	into.Type = ""
	alone := typed && into.IsZero() && len(e.configs)+len(e.loose) == 0 && !has(func(s *sighting) bool { return s.parts != nil })
	sent := into.LoggedDesiredState != "" || has(func(s *sighting) bool { return s.request }) ||
		slices.ContainsFunc(e.loose, func(p part) bool { return p.field == fieldLoggedDesired })
	for _, m := range e.models {
		e.file = m.file
		name := e.baseName()
		if slices.Contains(e.referred, referred{name, fieldLoggedDesired}) || strings.Contains(name, "desired") ||
			(awaited || alone) && !sent && len(e.models) == 1 && !strings.Contains(name, "live") {
			e.addDesired(m)
		} else {
			e.loose = append(e.loose, e.part("A live model", fieldLive, stated, pretty(m.text)))
		}
	}
}

func (e *evidence) addDesired(m model) {
	e.loose = append(e.loose, e.part("A desired state", fieldLoggedDesired, stated, pretty(m.text)))
	if !slices.ContainsFunc(e.sightings, func(s *sighting) bool { return s.address != "" || s.request }) {
		e.loose = append(e.loose, part{field: fieldClient, trust: hinted, text: fixed(scenario.AWSCLI)})
	}
}
