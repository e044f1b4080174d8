package intent

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonpatch"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/report"
)

// describe turns a run into steps. A miss makes a step wrong only where it left damage.
func (r *run) describe(damage []report.Difference) []report.Step {
	harm := damagedBy(damage)
	steps := make([]report.Step, len(r.Steps))
	for i, s := range r.Steps {
		if r.Failed >= 0 && i > r.Failed {
			steps[i] = report.Step{
				Operation: s.Operation, Status: report.StepSkipped,
				Summary: fmt.Sprintf("Never runs: Cloud Control rejects the whole patch at operation %d.", r.Failed+1),
			}
			continue
		}
		steps[i] = describe(s, decisive(r.uses[i]), harm.touches(r.uses[i]))
	}
	return steps
}

func describe(s service.Step, use *indexUse, harmful bool) report.Step {
	step := report.Step{Operation: s.Operation, Status: report.StepOK, Note: departures[s.Departure], Changes: s.Changes}
	missed := use != nil && use.missed
	if use != nil {
		step.Meant, step.Hit = use.describe(use.meant), use.describe(use.hit)
	}
	switch {
	case s.Failure != nil:
		step.Status, step.Error, step.Changes = report.StepFailed, s.Failure.Text, nil
		step.Summary = "Fails: " + why(s.Failure) + "."
		if missed {
			step.Miss = use.miss()
			step.Summary = fmt.Sprintf("Fails: %s; it meant %s, %s.", why(s.Failure), prose.Code(step.Meant.Label), use.whereabouts())
		}
	case missed && harmful:
		step.Status, step.Miss = report.StepWrong, use.miss()
		step.Summary = fmt.Sprintf("%s, but meant %s, %s.", action(s, use), prose.Code(step.Meant.Label), use.whereabouts())
	case missed:
		step.Summary = fmt.Sprintf("%s; it meant %s, but the array comes out the same.", action(s, use), prose.Code(step.Meant.Label))
	default:
		step.Summary = action(s, use) + "."
		step.Meant = step.Hit
	}
	return step
}

var departures = [...]string{
	service.NameCaseIgnored:      "Cloud Control ignores the case of an operation's name; RFC 6902 does not.",
	service.QuotesDropped:        "Cloud Control drops the double quotes in a path; RFC 6901 keeps them.",
	service.EscapeDecodedTwice:   "Cloud Control reads `~01` as `/`; RFC 6901 reads it as `~1`.",
	service.BadEscapeKept:        "Cloud Control keeps a `~` that no `0` or `1` follows as part of the name; RFC 6901 refuses it.",
	service.BareName:             "Cloud Control takes a name with no leading slash as a top-level property; RFC 6901 refuses it.",
	service.FirstSegmentSkipped:  "The path has no leading slash, so Cloud Control skips its first segment; RFC 6901 refuses it.",
	service.EmptyPathIsMember:    "Cloud Control takes an empty path here for a member with no name; RFC 6902 means the whole model.",
	service.LooseIndex:           "Cloud Control accepts an index with a sign or a leading zero; RFC 6901 refuses it.",
	service.MissingRemoveIgnored: "RFC 6902 fails on a member that is not there. Cloud Control's patch library lets it pass, though some report a refusal.",
	service.MissingSourceIsNull:  "There is nothing at `from`. Cloud Control writes null; RFC 6902 fails.",
	service.MovedIntoItself:      "RFC 6902 refuses to move a value into itself. Cloud Control removes it first, so the path then leads into whatever takes its place.",
}

// why puts a failure in plain words.
func why(f *service.Failure) string {
	switch f.Kind {
	case service.Missing:
		return "the live model has no " + prose.Code(f.Path.String())
	case service.PastEnd:
		return fmt.Sprintf("the array has %s by now, so index %s is past its end", prose.Count(f.Size, "element"), f.Segment)
	case service.NegativeIndex:
		return "an index cannot be negative"
	case service.NoIndex:
		return prose.Code(f.Segment) + " is no index, and the value there is an array"
	case service.NoContainer:
		return "its parent is " + prose.Code(jsonv.Brief(f.Value)) + ", which is no object or array"
	case service.Mismatch:
		return "the value there is not " + prose.Code(jsonv.Brief(f.Value))
	}
	return "it is no valid operation"
}

// miss blames a shift whenever an earlier operation changed what stands at the index, since that
// goes wrong in any order.
func (use *indexUse) miss() string {
	if hit := use.hit; hit.index < len(use.array.Originals) && (hit.node == nil || hit.node.Origin != hit.index) {
		return report.MissShift
	}
	return report.MissOrder
}

func (use *indexUse) whereabouts() string {
	switch origin, now := use.meant.node.Origin, use.meant.index; {
	case origin < 0:
		return "which the live array does not hold"
	case now < 0:
		return "which an earlier operation already took away"
	case origin == use.hit.index:
		return fmt.Sprintf("which earlier operations shifted to index %d", now)
	case origin == now:
		return fmt.Sprintf("which the live array holds at index %d", now)
	default:
		return fmt.Sprintf("which the live array held at index %d and has now shifted to %d", origin, now)
	}
}

// action says what a step that applied did, as the start of a sentence.
func action(s service.Step, use *indexUse) string {
	switch s.Name {
	case jsonpatch.Move:
		return "Moves " + name(s, s.Source, use) + " to " + name(s, s.Target, nil)
	case jsonpatch.Copy:
		return "Copies " + name(s, s.Source, use) + " to " + name(s, s.Target, nil)
	}
	target := name(s, s.Target, use)
	switch {
	case s.Name == jsonpatch.Test:
		return "Confirms that " + target + " is as given"
	case len(s.Changes) == 0:
		return "Does nothing: there is no " + target + " to remove"
	}
	switch change := s.Changes[0]; {
	case change.Kind == "delete":
		return "Removes " + target
	case change.Kind == "insert":
		return fmt.Sprintf("Inserts %s at index %d of %s", prose.Code(label(change.Value, namingMember([]any{change.Value}))),
			change.Path[len(change.Path)-1], prose.Code(s.Target[:len(s.Target)-1].String()))
	case use != nil && len(s.Target) == len(use.path)+1:
		return "Replaces " + target + " with " + briefly(change.Value)
	default:
		return "Sets " + target + " to " + briefly(change.Value)
	}
}

// name says what a step's path leads to, by the element that it passes through if there is one.
func name(s service.Step, path jsonv.Path, use *indexUse) string {
	switch {
	case len(path) == 0:
		return "the whole model"
	case use != nil && use.hit.node != nil && path.HasPrefix(use.path.Child(strconv.Itoa(use.hit.index))):
		element := prose.Code(use.describe(use.hit).Label)
		if rest := path[len(use.path)+1:]; len(rest) > 0 {
			return prose.Code(strings.Join(rest, "/")) + " of " + element
		}
		return element
	case s.Departure == service.BadEscapeKept:
		return prose.Code("/" + strings.Join(path, "/")) // Escaping it would name something else than was typed.
	}
	return prose.Code(path.String())
}

func briefly(v any) string {
	if elements, ok := v.([]any); ok && len(elements) > 3 {
		return "a list of " + prose.Count(len(elements), "element")
	}
	return prose.Code(jsonv.Brief(v))
}
