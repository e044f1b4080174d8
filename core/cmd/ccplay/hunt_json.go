package main

import (
	"slices"

	"github.com/ccplay/ccplay/core/internal/diagnose/hunt"
	"github.com/ccplay/ccplay/core/internal/report"
)

// huntJSON is what `hunt --format json` prints. Its fields are released.
type huntJSON struct {
	Release string        `json:"release"`
	Since   string        `json:"since,omitempty"`
	Types   int           `json:"types"`
	Unbuilt []unbuiltJSON `json:"unbuilt"`
	Causes  []causeJSON   `json:"causes"`
	Hazards []hazardJSON  `json:"hazards"`
}

type unbuiltJSON struct {
	Type   string `json:"type"`
	Reason string `json:"reason"`
}

type causeJSON struct {
	report.Cause
	Types []string `json:"types"`
}

// hazardJSON names its cause by ID.
type hazardJSON struct {
	report.FoundHazard
	Cause string `json:"cause"`
}

func huntDocument(sum *huntSummary) huntJSON {
	document := huntJSON{Release: sum.release.Version, Since: sum.since, Unbuilt: []unbuiltJSON{}, Causes: []causeJSON{}, Hazards: []hazardJSON{}}
	for _, h := range sum.hunts {
		if h.Lacking == "" {
			document.Types++
		}
		if h.Unbuilt != "" {
			document.Unbuilt = append(document.Unbuilt, unbuiltJSON{h.Type, h.Unbuilt})
		}
	}
	for _, g := range hunt.Groups(sum.hazards) {
		cause := causeJSON{Cause: g.Cause}
		for _, ofType := range g.Types {
			cause.Types = append(cause.Types, ofType[0].Type)
		}
		document.Causes = append(document.Causes, cause)
		for _, h := range slices.Concat(g.Types...) {
			document.Hazards = append(document.Hazards, hazardJSON{h, g.ID})
		}
	}
	return document
}
