package protocol

import (
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// Folder describes a folder that the user gave. With no Paths, the request's one file is a zip of it.
type Folder struct {
	// Paths lists every file, of which the request carries those that the core has asked for.
	Paths []string `json:"paths,omitempty"`
	// Root is the directory to open, by default the likeliest. VarFile is a tfvars file to apply.
	Root    string `json:"root,omitempty"`
	VarFile string `json:"varFile,omitempty"`
}

// Opened is what a Folder holds.
type Opened struct {
	// Need asks for the same request again, with the first NeedBytes of these files too.
	Need      []string `json:"need,omitempty"`
	NeedBytes int      `json:"needBytes,omitempty"`
	// Scenario is nil when the folder holds no configuration.
	Scenario *scenario.Scenario `json:"scenario,omitempty"`
	// Roots and VarFiles are what Folder could name.
	Roots    []string `json:"roots,omitempty"`
	VarFiles []string `json:"varFiles,omitempty"`
}

// Batch is one part of the work on a table. The page sets Count, and passes on what the last Table gave.
type Batch struct {
	Count int `json:"count"`
	// Upgrade is a release to compare the scenario's with.
	Upgrade string `json:"upgrade,omitempty"`
	// Done counts the rows that are there. Once all are, Search is how far the search for Safest has come.
	Done   int    `json:"done"`
	Search string `json:"search,omitempty"`
}

// Table is the answer to a Batch.
type Table struct {
	Rows  []Row `json:"rows,omitempty"`
	Total int   `json:"total"`
	// Skipped says what is left out, such as a module that is not installed.
	Skipped []source.Problem `json:"skipped,omitempty"`
	// Next is nil after the last batch.
	Next *Batch `json:"next,omitempty"`
	// Safest names the newest release in which nothing gets worse, in a sentence.
	Safest string `json:"safest,omitempty"`
}

// Row is one instance: how it fares, or how an upgrade changes that.
type Row struct {
	Address string        `json:"address"`
	Range   *source.Range `json:"range,omitempty"`
	// Standing is a word or two. Rows with one Standing have one Status and one Rank, which is lower
	// for the worse.
	Standing string        `json:"standing"`
	Status   report.Status `json:"status"`
	Rank     int           `json:"rank"`
	Headline string        `json:"headline"`
	Codes    []string      `json:"codes,omitempty"`
	// StandIn is true when the schema was not the release's own.
	StandIn bool `json:"standIn,omitempty"`
}
