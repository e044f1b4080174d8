package main

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/ccplay/ccplay/core/internal/diagnose/finding"
	"github.com/ccplay/ccplay/core/internal/survey"
)

// level is what code review calls a remark. Whatever fails the check is an error.
func (c *checked) level(m remark) string {
	if m.standing() == survey.Fails || slices.Contains(thresholds[c.flags.failOn], m.standing()) && m.standing() != survey.Warns {
		return "error"
	}
	return "warning"
}

// checkedGitHub writes workflow commands, which GitHub Actions shows as annotations.
func (t *terminal) checkedGitHub(c *checked) {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	for _, m := range grouped(c.remarks()) {
		place := ""
		if m.at != nil {
			place = fmt.Sprintf("file=%s,line=%d,col=%d,", property.Replace(c.repositoryPath(m.at)), m.at.Line, m.at.Column)
		}
		t.line("::", c.level(m), " ", place, "title=", property.Replace("ccplay "+m.Code), "::", data.Replace(m.message()))
	}
	for _, line := range c.closing() {
		t.line(oneLine(line))
	}
}

// closing lists the lines that end a format for people.
func (c *checked) closing() []string {
	lines := append(c.caveats(), c.summary())
	if c.flags.upgradeTo != "" {
		lines = append(lines, c.newestText())
	}
	return lines
}

// object is a part of a SARIF log, of which ccplay uses too little to declare its types.
type object = map[string]any

// checkedSARIF writes SARIF 2.1.0. Accepted findings are left out, since GitHub ignores suppressions.
func (t *terminal) checkedSARIF(c *checked) {
	summaries := map[string]string{survey.NotChecked: "The resource or module could not be checked"}
	for _, rule := range finding.Rules() {
		summaries[string(rule.Code)] = rule.Summary
	}
	var codes []string
	rules, results := []object{}, []object{}
	for _, m := range c.remarks() {
		if !slices.Contains(codes, m.Code) {
			codes = append(codes, m.Code)
			rules = append(rules, object{"id": m.Code, "shortDescription": object{"text": summaries[m.Code]}})
		}
		// SARIF reads square brackets as the start of a link.
		text := strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(m.message())
		entry := object{"ruleId": m.Code, "ruleIndex": slices.Index(codes, m.Code), "level": c.level(m), "message": object{"text": text}}
		location := object{}
		if path := c.repositoryPath(m.at); path != "" {
			region := object{"startLine": lineOf(m.at)}
			if m.at != nil {
				region["startColumn"] = m.at.Column
			}
			location["physicalLocation"] = object{"artifactLocation": object{"uri": (&url.URL{Path: path}).String()}, "region": region}
		}
		for _, r := range m.of {
			location["logicalLocations"] = []object{{"fullyQualifiedName": r.Address, "kind": "resource"}}
			entry["partialFingerprints"] = object{"instance/v1": fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, survey.EntryOf(r.Address, m.Finding), m.Place.Attribute)))}
		}
		entry["locations"] = []object{location}
		results = append(results, entry)
	}
	t.json(object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0",
		"runs": []object{{
			"tool":       object{"driver": object{"name": "ccplay", "version": buildName(), "rules": rules}},
			"columnKind": "unicodeCodePoints", "results": results,
		}},
	}, "  ")
}
