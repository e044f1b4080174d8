package page

import (
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

// fallBack lets go of a picked address that the configuration no longer has. Unless one resource is left,
// which may be the same under a new name, it also lets go of what was given for that address alone.
func fallBack(e *engine.Engine, s scenario.Scenario) (_ scenario.Scenario, vanished bool) {
	if s.Resource == "" || !s.HasConfig() {
		return s, false
	}
	clean, problem := s.Clean()
	if problem != nil {
		return s, false
	}
	c, problems := e.Configuration(clean)
	if problems != nil {
		return s, false
	}
	all, _ := c.Instances()
	if len(all) == 0 || slices.ContainsFunc(all, func(r *config.Resource) bool { return r.Matches(strings.TrimSpace(s.Resource)) }) {
		return s, false
	}
	if len(all) > 1 {
		return s.ForResource(""), true
	}
	s.Resource = ""
	return s, true
}
