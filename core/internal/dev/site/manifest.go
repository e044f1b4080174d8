package main

import (
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// Site is what the page knows before the core has loaded.
type Site struct {
	// Releases fills the picker, oldest first.
	Releases []SiteRelease `json:"releases"`
	// Catalog is the newest catalog's version.
	Catalog  string        `json:"catalog"`
	Examples []SiteExample `json:"examples"`
	First    SiteFirst     `json:"first"`
	// Schemas names the catalog files that the examples need.
	Schemas []string `json:"schemas"`
}

// SiteRelease is one awscc release on offer.
type SiteRelease struct {
	Version  string `json:"version"`
	Recorded bool   `json:"recorded,omitempty"`
	Change   string `json:"change,omitempty"`
}

// SiteExample is one entry of the gallery. ID is its folder's name.
type SiteExample struct {
	ID        string            `json:"id"`
	Title     string            `json:"title"`
	Summary   string            `json:"summary"`
	Group     string            `json:"group"`
	VariantOf string            `json:"variantOf,omitempty"`
	Source    string            `json:"source,omitempty"`
	Scenario  scenario.Scenario `json:"scenario"`
	// Errors holds the texts of what goes wrong, for searching.
	Errors string `json:"errors,omitempty"`
}

// SiteFirst is the example that the page opens on, with the report of a full run.
type SiteFirst struct {
	ID     string        `json:"id"`
	Report report.Report `json:"report"`
}
