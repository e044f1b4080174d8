package source

import "errors"

// Range is a stretch of one input. From and To count UTF-16 units; Line and Column start at 1.
type Range struct {
	// Input is the scenario field that holds the text, such as "config" or "live".
	Input string `json:"input"`
	// File is set where that field holds several files.
	File   string `json:"file,omitempty"`
	From   int    `json:"from"`
	To     int    `json:"to"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// Problem is a reason why the input cannot be used.
type Problem struct {
	Message    string `json:"message"`
	Suggestion string `json:"suggestion,omitempty"`
	Range      *Range `json:"range,omitempty"`
}

// Error makes a Problem usable as an error.
func (p *Problem) Error() string {
	if p.Suggestion == "" {
		return p.Message
	}
	return p.Message + " " + p.Suggestion
}

// Problems returns a list of the one problem, or nil when there is none.
func Problems(p *Problem) []Problem {
	if p == nil {
		return nil
	}
	return []Problem{*p}
}

// AsProblem returns the Problem that err is, or one with its message. It returns nil for nil.
func AsProblem(err error) *Problem {
	problem, ok := errors.AsType[*Problem](err)
	if !ok && err != nil {
		return &Problem{Message: err.Error()}
	}
	return problem
}

// Mark ties a stretch of a text, in UTF-16 units, to the key of what it shows. Marks may nest.
type Mark struct {
	From int    `json:"from"`
	To   int    `json:"to"`
	Link string `json:"link"`
}
