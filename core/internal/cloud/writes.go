package cloud

import (
	"fmt"
	"strings"

	"github.com/ccplay/ccplay/core/internal/aws/service"
	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/engine"
	"github.com/ccplay/ccplay/core/internal/report"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// judge runs a write through the engine, and returns the service's side of it unless that refuses.
func (c *Cloud) judge(s scenario.Scenario, member, document string, w *Write) (*service.Remote, *Error) {
	if strings.TrimSpace(document) == "" {
		return nil, exception("Validation", "%s is missing", member)
	}
	r := c.engine.Run(s, engine.Options{NoSchema: true})
	switch {
	case r.Fault != nil:
		return nil, exception("ServiceInternalError", "%s", r.Fault.Message)
	case len(r.Problems) > 0:
		return nil, exception("Validation", "%s cannot be read. %s", member, r.Problems[0].Message)
	case r.Trace.Remote.Desired == nil && r.Trace.Remote.Applied == nil:
		return nil, exception("Validation", "%s cannot be null", member)
	}
	if w.Verdict, w.Scenario = r.Verdict, s.Readable(); r.CloudError != nil {
		return nil, &Error{r.CloudError.Exception, r.CloudError.Message}
	}
	return r.Trace.Remote, nil
}

func (c *Cloud) create(in input, e *event, w *Write) *Error {
	t, failure := c.resourceType(in.TypeName, "CREATE")
	if failure != nil {
		return failure
	}
	s := t.base
	s.LoggedDesiredState = scenario.Doc(in.DesiredState)
	remote, failure := c.judge(s, "DesiredState", in.DesiredState, w)
	if failure != nil {
		return failure
	}
	model, identifier := t.created(remote.Desired)
	if e.Identifier = identifier; t.models[identifier] != "" {
		e.fail(w, "AlreadyExists", fmt.Sprintf("Resource of type '%s' with identifier '%s' already exists.", in.TypeName, identifier))
		return nil
	}
	return c.store(t, e, nil, model)
}

func (c *Cloud) update(in input, e *event, w *Write) *Error {
	t, identifier, failure := c.locate(in, "")
	if e.Identifier = identifier; failure != nil {
		return failure
	} else if t.models[identifier] == "" {
		return t.notFound(identifier)
	}
	s := t.base
	s.Identifier, s.Live, s.LoggedPatch = identifier, scenario.Doc(t.models[identifier]), scenario.Doc(in.PatchDocument)
	remote, failure := c.judge(s, "PatchDocument", in.PatchDocument, w)
	switch {
	case failure != nil:
		return failure
	case len(remote.Patch.Operations) == 0:
		e.OperationStatus = pending // The real service has been seen to stay so.
		return nil
	}
	patched, ok := remote.Written().(map[string]any)
	if !ok {
		return exception("Validation", "The patch must leave a JSON object")
	}
	return c.store(t, e, remote.Live, t.withReadOnly(patched))
}

func (c *Cloud) delete(in input, e *event, w *Write) *Error {
	t, identifier, failure := c.locate(in, "DELETE")
	if e.Identifier = identifier; failure != nil {
		return failure
	} else if t.models[identifier] == "" {
		e.fail(w, "NotFound", t.notFound(identifier).Message)
		return nil
	}
	c.resources, c.storedBytes = c.resources-1, c.storedBytes-len(t.models[identifier])
	delete(t.models, identifier)
	w.Verdict = report.Verdict{Status: report.StatusOK, Headline: "The resource is deleted"}
	return nil
}

// store keeps what a read is to give. before is nil for a new resource.
func (c *Cloud) store(t *resourceType, e *event, before, model map[string]any) *Error {
	read := t.Readable(model)
	if c.options.Shuffle != nil {
		read = jsonv.Clone(read).(map[string]any)
		shuffle(t.Schema, *c.options.Shuffle, before, read)
	}
	text := jsonv.Compact(read)
	resources, size := c.resources, c.storedBytes+len(text)-len(t.models[e.Identifier])
	if before == nil {
		resources++
	}
	if resources > maxResources || len(text) > maxModelBytes || size > maxStoredBytes {
		return exception("ServiceLimitExceeded", "ccplay keeps at most %d resources, of %d MB each and %d MB in all. That is no limit of AWS's",
			maxResources, maxModelBytes>>20, maxStoredBytes>>20)
	}
	c.resources, c.storedBytes = resources, size
	t.models[e.Identifier], e.ResourceModel = text, text
	return nil
}
