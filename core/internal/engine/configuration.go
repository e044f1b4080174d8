package engine

import (
	"maps"
	"slices"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/scenario"
	"github.com/ccplay/ccplay/core/internal/terraform/config"
)

// loaded is the last configuration of one input. Most reruns change neither the config nor before.
type loaded struct {
	config.Loader
	text, root    string
	values        scenario.Doc
	files         scenario.Files
	configuration *config.Configuration
}

func (l *loaded) load(s scenario.Scenario, text *source.Text, input string, files scenario.Files) (*config.Configuration, []source.Problem) {
	if l.configuration != nil && l.text == text.Body && l.root == s.Root && l.values == s.Values && maps.Equal(l.files, files) {
		return l.configuration, nil
	}
	var d documents
	from := config.Source{Input: input, Root: s.Root, Given: d.object("values", s.Values)}
	if d.problems != nil {
		return nil, d.problems
	}
	if text.Body != "" {
		from.Text = text
	}
	if len(files) > 0 {
		from.Tree = config.MapTree(files)
	}
	l.text, l.root, l.values, l.files = text.Body, s.Root, s.Values, files
	l.configuration, d.problems = l.Load(from)
	return l.configuration, d.problems
}

// Configuration loads a clean scenario's config.
func (e *Engine) Configuration(s scenario.Scenario) (*config.Configuration, []source.Problem) {
	return e.config.load(s, source.New("config", s.Config), "files", s.Files)
}

// pick selects the scenario's resource and loads its schema. By default that is the first whose type
// the provider has.
func (e *Engine) pick(s scenario.Scenario, blank *Subject) (*Subject, []source.Problem) {
	c, problems := e.Configuration(s)
	if problems != nil {
		return blank, problems
	}
	first, choices, problems := c.Select(s.Resource, blank.kind.accepts(c.Types()))
	if blank.Choices, blank.Skipped = choices, c.Skipped; problems != nil {
		return blank, problems
	}
	sub, problem := blank.of(first)
	tried := []string{first.Type}
	for _, other := range choices {
		if s.Resource != "" || problem == nil && sub.lacking == nil || len(tried) > mostTypesTried {
			break
		}
		if !slices.Contains(tried, other.Type) {
			tried = append(tried, other.Type)
			if next, problem := blank.of(other); problem == nil && next.lacking == nil {
				return next, nil
			}
		}
	}
	return sub, source.Problems(problem)
}

// mostTypesTried bounds the search for a default, since each type may be a download.
const mostTypesTried = 20

// of returns the subject of an instance, as far as it loads.
func (sub Subject) of(instance *config.Resource) (*Subject, *source.Problem) {
	sub.Instance, sub.Type = instance, instance.Type
	problem := sub.kind.load(&sub)
	if problem != nil && problem.Range == nil {
		problem.Range = instance.TypeRange
	}
	return &sub, problem
}

// Earlier finds a subject's instance in a clean scenario's before. It returns nil when that has no such
// resource, which makes this one new.
func (e *Engine) Earlier(s scenario.Scenario, sub *Subject) (*config.Resource, []source.Problem) {
	if s.Before == "" && len(s.BeforeFiles) == 0 {
		return nil, nil
	}
	c, problems := e.before.load(s, source.New("before", s.Before), "beforeFiles", s.BeforeFiles)
	if problems != nil {
		return nil, problems
	}
	all, problems := c.Instances()
	now := sub.Instance
	for _, address := range now.FormerAddresses() {
		if r := c.Instance(address); r != nil && r.Type == now.Type {
			return r, nil
		}
	}
	if len(s.BeforeFiles) > 0 {
		return nil, problems
	}
	// In pasted text, a lone resource whose own address is gone is taken to have been renamed.
	all = slices.DeleteFunc(slices.Clone(all), func(r *config.Resource) bool { return r.Type != now.Type })
	if len(all) == 1 && !slices.Contains(config.Addresses(sub.Choices), all[0].String()) {
		return all[0], nil
	}
	return nil, problems
}
