package main

import (
	"cmp"

	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/survey"
)

// checkDocument is the output of --format json. It is a released format: add fields, and keep these.
type checkDocument struct {
	Release string `json:"release"`
	// UpgradeTo and Newest are set under --upgrade-to.
	UpgradeTo string            `json:"upgradeTo,omitempty"`
	Newest    string            `json:"newest,omitempty"`
	Resources []checkedResource `json:"resources"`
	Skipped   []source.Problem  `json:"skipped,omitempty"`
}

type checkedResource struct {
	Address  string          `json:"address"`
	File     string          `json:"file"`
	Line     int             `json:"line"`
	Standing survey.Standing `json:"standing"`
	Headline string          `json:"headline"`
	Accepted []survey.Entry  `json:"accepted,omitempty"`
	Upgrade  *survey.Upgrade `json:"upgrade,omitempty"`
	Report   *report.Report  `json:"report"`
}

func (t *terminal) checkedJSON(c *checked) {
	document := checkDocument{Release: c.release, Resources: []checkedResource{}, Skipped: c.Skipped}
	if document.UpgradeTo = c.flags.upgradeTo; document.UpgradeTo != "" {
		document.Newest = cmp.Or(c.newest, c.release)
	}
	for _, r := range c.results {
		resource := checkedResource{
			Address: r.Address, File: c.repositoryPath(r.Range), Line: lineOf(r.Range),
			Standing: r.Standing, Headline: r.Headline, Upgrade: r.upgrade, Report: r.Report,
		}
		for _, f := range r.Accepted {
			resource.Accepted = append(resource.Accepted, survey.EntryOf(r.Address, f))
		}
		document.Resources = append(document.Resources, resource)
	}
	t.json(document, "  ")
}

// lineOf is the first line for a place that is a whole file.
func lineOf(at *source.Range) int {
	if at == nil {
		return 1
	}
	return at.Line
}
