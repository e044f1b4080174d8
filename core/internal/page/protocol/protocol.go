// Package protocol defines the one request and one response that cross the wasm boundary. The page
// and the core ship together, so it is no released contract.
package protocol

import (
	"github.com/ccplay/ccplay/core/internal/base/source"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// Request is one call. Op names it:
//
//	run       Scenario, Full           Report; Full adds remedies, order search and releases
//	names     Scenario, Text, Hazards  Names, filtered by the query in Text
//	reorder   Scenario, Text, Order    Scenario, with the live array at pointer Text permuted
//	leftovers Scenario, Edit           Leftovers
//	pick      Scenario, Text           Scenario, for the resource in Text and without what was the other's
//	complete  Scenario, Text, Offset   Completions
//	hover     Scenario, Text, Offset   Hover
//	form      Scenario, Text, FormEdit Form of the resource type in Text
//	format    HCL in Text              Text, formatted
//	encode    Scenario, Position       Text, a fragment that starts with #
//	decode    Text                     Scenario, Position
//	import    Scenario, Files, Text    Import; Text picks a resource
//	sensitive Scenario                 Text, a warning of what Terraform marks as sensitive
//	mask      Scenario, Values         Masked; Values are those to keep as they are
//	minimise  Scenario, Text           Rewrite; Text is the finding's code, by default the first
//	markdown  Scenario, Text           Text; the request's Text is the permalink
//	folder    Scenario                 Archive
//	locate    Scenario, a listing      Downloads, which give the release's own schemas
//	vet       Text, a download         Problem, unless it is the schema of the type in Text
//	open      Folder, Files            Opened
//	table     Scenario, Batch          Table
//	hunt      Scenario, Hunting        Hunting, one batch further
type Request struct {
	Op       string             `json:"op"`
	Scenario scenario.Scenario  `json:"scenario,omitzero"`
	Full     bool               `json:"full,omitempty"`
	Text     string             `json:"text,omitempty"`
	Hazards  bool               `json:"hazards,omitempty"`
	Position *scenario.Position `json:"position,omitempty"`
	// Whole asks a quick run that has a position to draw every stage all the same.
	Whole bool `json:"whole,omitempty"`
	// Expanded lists the deep entries of the form whose own entries are wanted.
	Expanded []string  `json:"expanded,omitempty"`
	FormEdit *FormEdit `json:"formEdit,omitempty"`
	// Input is "config" or "before", and Offset a cursor in it, in UTF-16 units.
	Input  string `json:"input,omitempty"`
	Offset int    `json:"offset,omitempty"`
	Edit   Edit   `json:"edit,omitzero"`
	// Order lists the array's present indexes in their new order.
	Order []int `json:"order,omitempty"`
	// Files names the byte strings that travel beside the request.
	Files  []string `json:"files,omitempty"`
	Values []string `json:"values,omitempty"`
	// Fetched names the catalog files that the user has fetched, for any request.
	Fetched []string `json:"fetched,omitempty"`
	Folder  Folder   `json:"folder,omitzero"`
	Batch   Batch    `json:"batch,omitzero"`
	Hunting Hunting  `json:"hunting,omitzero"`
}

// Response answers a Request.
type Response struct {
	// Problem is set when the request failed. A run has its problems in Report instead.
	Problem *source.Problem `json:"problem,omitempty"`
	// NeedsSDK asks for the same request again, sent to the module that holds the legacy SDK.
	NeedsSDK bool `json:"needsSdk,omitempty"`
	// Vanished is true when the picked address is gone, so that the default was run.
	Vanished  bool       `json:"vanished,omitempty"`
	Downloads []Download `json:"downloads,omitempty"`
	Opened    *Opened    `json:"opened,omitempty"`
	Table     *Table     `json:"table,omitempty"`
	Hunting   *Hunting   `json:"hunting,omitempty"`

	Report      *report.Report     `json:"report,omitempty"`
	Leftovers   *Leftovers         `json:"leftovers,omitempty"`
	Names       *report.Names      `json:"names,omitempty"`
	Scenario    *scenario.Scenario `json:"scenario,omitempty"`
	Position    *scenario.Position `json:"position,omitempty"`
	Text        string             `json:"text,omitempty"`
	Completions *Completions       `json:"completions,omitempty"`
	Form        *Form              `json:"form,omitempty"`
	Hover       *Hover             `json:"hover,omitempty"`
	Import      *Import            `json:"import,omitempty"`
	Masked      *Masked            `json:"masked,omitempty"`
	Rewrite     *Rewrite           `json:"rewrite,omitempty"`
	Archive     *Archive           `json:"archive,omitempty"`
}
