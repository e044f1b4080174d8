package cloud

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"github.com/ccplay/ccplay/core/internal/report"
)

// The values of an event's OperationStatus.
const (
	pending    = "PENDING"
	inProgress = "IN_PROGRESS"
	success    = "SUCCESS"
	failed     = "FAILED"
	cancelled  = "CANCEL_COMPLETE"
)

// event is the API's ProgressEvent.
type event struct {
	TypeName, RequestToken, Operation, OperationStatus string
	EventTime                                          float64
	Identifier                                         string `json:",omitempty"`
	ResourceModel                                      string `json:",omitempty"`
	ErrorCode                                          string `json:",omitempty"`
	StatusMessage                                      string `json:",omitempty"`
}

// fail ends a request as a type's handler does, after the API has accepted it.
func (e *event) fail(w *Write, code, message string) {
	e.OperationStatus, e.ErrorCode, e.StatusMessage = failed, code, message
	w.Verdict = report.Verdict{Status: report.StatusError, Headline: "The request fails with " + code + ": " + message}
}

// request is a write that the API has accepted. Its event is the last one.
type request struct {
	event
	clientToken string
	digest      [sha256.Size]byte
}

type progress struct{ ProgressEvent event }

// started is the answer to the write itself. A handler has not run by then, so a client must ask again.
func (r *request) started(model string) progress {
	e := r.event
	if e.ResourceModel, e.ErrorCode, e.StatusMessage = model, "", ""; e.OperationStatus != pending {
		e.OperationStatus = inProgress
	}
	return progress{e}
}

// writer adds what all writes share: client tokens, the record of requests, and the log.
func (c *Cloud) writer(operation string, write func(input, *event, *Write) *Error) func(input) (any, *Error) {
	return func(in input) (any, *Error) {
		const longestToken = 128
		if in.ClientToken != "" {
			if failure := require("ClientToken", in.ClientToken, longestToken); failure != nil {
				return nil, failure
			}
		}
		digest := sha256.Sum256(fmt.Appendf(nil, "%q", []string{operation, in.TypeName, in.Identifier, in.DesiredState, in.PatchDocument}))
		if i := slices.IndexFunc(c.requests, func(r *request) bool { return r.clientToken == in.ClientToken }); i >= 0 && in.ClientToken != "" {
			if c.requests[i].digest != digest {
				return nil, exception("ClientTokenConflict", "The client token was used for another request")
			}
			return c.requests[i].started(""), nil
		}
		c.serial++
		r := &request{clientToken: in.ClientToken, digest: digest, event: event{
			TypeName: in.TypeName, Operation: operation, OperationStatus: success, EventTime: float64(time.Now().UnixMilli()) / 1000,
			RequestToken: fmt.Sprintf("00000000-0000-4000-8000-%012d", c.serial),
		}}
		w := Write{Operation: operation, Type: in.TypeName}
		failure := write(in, &r.event, &w)
		if failure != nil && w.Verdict.Status != report.StatusError {
			w.Verdict = report.Verdict{Status: report.StatusError, Headline: failure.Exception + ": " + failure.Message}
		}
		w.Identifier = r.Identifier
		if c.options.Log(w); failure != nil {
			return nil, failure
		}
		model := r.ResourceModel
		r.ResourceModel = ""
		c.requests = append(c.requests[max(0, len(c.requests)+1-maxRequests):], r)
		return r.started(model), nil
	}
}

func (c *Cloud) request(token string) (*request, *Error) {
	if i := slices.IndexFunc(c.requests, func(r *request) bool { return r.RequestToken == token }); i >= 0 {
		return c.requests[i], nil
	}
	return nil, exception("RequestTokenNotFound", "Request with token %.200s was not found", token)
}

func (c *Cloud) status(in input) (any, *Error) {
	r, failure := c.request(in.RequestToken)
	if failure != nil {
		return nil, failure
	}
	return progress{r.event}, nil
}

func (c *Cloud) cancel(in input) (any, *Error) {
	r, failure := c.request(in.RequestToken)
	switch {
	case failure != nil:
		return nil, failure
	case r.OperationStatus != pending:
		return nil, exception("Validation", "Only a request that is pending can be cancelled, and this one is %s", r.OperationStatus)
	}
	r.OperationStatus = cancelled
	return progress{r.event}, nil
}

func (c *Cloud) listRequests(in input) (any, *Error) {
	allows := func(filter []string, value string) bool { return len(filter) == 0 || slices.Contains(filter, value) }
	var found []event
	for _, r := range c.requests {
		if f := in.ResourceRequestStatusFilter; allows(f.Operations, r.Operation) && allows(f.OperationStatuses, r.OperationStatus) {
			found = append(found, r.event)
		}
	}
	found, next, failure := page(in, found, func(e event) string { return e.RequestToken })
	return struct {
		ResourceRequestStatusSummaries []event
		NextToken                      string `json:",omitempty"`
	}{found, next}, failure
}
