package hunt

import (
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// Atlas sums up the hunts of one release.
func Atlas(hunts []*report.Hunt) (*report.Atlas, error) {
	atlas := &report.Atlas{Unbuilt: []string{}, Causes: []report.AtlasCause{}}
	var hazards []report.FoundHazard
	for _, h := range hunts {
		if atlas.Release, hazards = h.Release, append(hazards, h.Hazards...); h.Lacking == "" {
			atlas.Types++
		}
		if atlas.StandIn = atlas.StandIn || h.StandIn; h.Unbuilt != "" {
			atlas.Unbuilt = append(atlas.Unbuilt, h.Type)
		}
	}
	for _, g := range Groups(hazards) {
		cause := report.AtlasCause{Cause: g.Cause}
		for _, ofType := range g.Types {
			link, err := scenario.EncodeLink(ofType[0].Scenario, ofType[0].Position)
			if err != nil {
				return nil, err
			}
			cause.Rows = append(cause.Rows, report.AtlasRow{Type: ofType[0].Type, Attributes: Attributes(ofType), Link: link})
		}
		atlas.Causes = append(atlas.Causes, cause)
	}
	return atlas, nil
}
