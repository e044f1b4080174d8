package importer

import (
	"cmp"
	"strings"

	"github.com/ccplay/ccplay/core/internal/importer/pasted"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

const (
	patchMessage   = "Cloud Control API PatchDocument"
	desiredMessage = "CloudControl DesiredState"
)

// topic is what a log entry tells of a Cloud Control call.
type topic int

const (
	ignored topic = iota
	patchSent
	desiredSent
	modelRead
	httpSent
	httpReceived
	httpDumped
	diagnosed
)

func topicOf(message string) topic {
	switch {
	case hasAnyPrefix(message, patchMessage, "CloudFormation PatchDocument"):
		return patchSent
	case hasAnyPrefix(message, desiredMessage, "CloudFormation DesiredState"):
		return desiredSent
	case strings.HasPrefix(message, "ResourceDescription.ResourceModel"):
		return modelRead
	case strings.HasPrefix(message, "HTTP Request Sent"):
		return httpSent
	case strings.HasPrefix(message, "HTTP Response Received"):
		return httpReceived
	case hasAnyPrefix(message, "[aws-sdk-go-v2]", "[DEBUG] [aws-sdk-go-v2]"):
		return httpDumped
	case strings.HasPrefix(message, "Response contains error diagnostic"):
		return diagnosed
	}
	return ignored
}

// fields names the fields worth looking for in an entry.
func (t topic) fields() []string {
	common := []string{"tf_req_id", "tf_resource_type", "cfn_type"}
	switch t {
	case httpSent:
		return append(common, "http.request.body")
	case httpReceived:
		return append(common, "http.response.body")
	case diagnosed:
		return append(common, "diagnostic_summary", "diagnostic_detail")
	default:
		return append(common, "value")
	}
}

// entry is one log entry of the provider's.
type entry struct {
	topic   topic
	message string
	// call is shared by the entries of one request from Terraform to the provider.
	call, kind, cloudType        string
	value, body, summary, detail string
	// escaped is true while value is as a text log wrote it.
	escaped bool
}

func (en *entry) field(name string) *string {
	switch name {
	case "tf_req_id":
		return &en.call
	case "tf_resource_type":
		return &en.kind
	case "cfn_type":
		return &en.cloudType
	case "value":
		return &en.value
	case "http.request.body", "http.response.body":
		return &en.body
	case "diagnostic_summary":
		return &en.summary
	case "diagnostic_detail":
		return &en.detail
	}
	return nil
}

// document returns the JSON that an entry logs, in a field or, in a few releases, in its message.
func (en *entry) document() string {
	_, rest, _ := strings.Cut(en.message, ":")
	if inMessage := pasted.LeadingDocument(rest); inMessage != "" {
		return inMessage
	}
	if en.escaped {
		return documentField(en.value)
	}
	return en.value
}

func (en *entry) identity(typeName string) identity {
	who := ofType(cmp.Or(typeName, en.cloudType))
	who.kind = cmp.Or(en.kind, who.kind)
	return who
}

// write is one create or update.
type write struct {
	identity
	field, document string
	// sent is true once the HTTP request has been seen.
	sent bool
	// reads is how many reads came before it.
	reads   int
	failure string
}

// read is one live model. Its text is worked out only if it is used.
type read struct {
	identity
	call  string
	model func() string
}

// log gathers each resource's calls from entries that interleave.
type log struct {
	last   entry
	writes []*write
	reads  []read
	// byCall finds a write by its call or, for entries that name none, by its type.
	byCall map[string]*write
	// lastRead gives a call's latest entry in reads.
	lastRead map[string]int
	// broken counts the documents that are not whole.
	broken int
}

// isWhole reports whether a JSON text has all its brackets, and counts it if not.
func (l *log) isWhole(document string) bool {
	if pasted.LeadingDocument(document) == "" {
		l.broken++
		return false
	}
	return true
}

func newLog() log { return log{byCall: map[string]*write{}, lastRead: map[string]int{}} }

func (l *log) add(en entry) {
	l.last = en
	switch en.topic {
	case patchSent:
		l.begin(en, en.identity(""), fieldLoggedPatch, en.document())
	case desiredSent:
		l.begin(en, en.identity(""), fieldLoggedDesired, en.document())
	case modelRead:
		// It repeats the reply just before it, where HTTP is logged.
		if at, ok := l.lastRead[en.call]; (!ok || l.reads[at].identifier == "") && l.isWhole(en.document()) {
			l.addRead(read{identity: en.identity(""), call: en.call, model: en.document})
		}
	case httpSent, httpReceived:
		l.body(en, en.body)
	case httpDumped:
		if at := strings.Index(en.message, "\n{"); at >= 0 {
			l.body(en, en.message[at+1:])
		}
	case diagnosed:
		if w := l.writeOf(en, en.identity("")); w != nil {
			w.failure = errorText(en.summary, en.detail)
		}
	case ignored:
	}
}

func (l *log) begin(en entry, who identity, field, document string) *write {
	w := &write{identity: who, field: field, document: document, reads: len(l.reads)}
	if l.isWhole(document) {
		l.writes = append(l.writes, w)
		l.byCall[en.call], l.byCall[who.kind], l.byCall[""] = w, w, w
	}
	return w
}

func (l *log) writeOf(en entry, who identity) *write { return l.byCall[cmp.Or(en.call, who.kind)] }

func (l *log) addRead(r read) {
	l.lastRead[r.call] = len(l.reads)
	l.reads = append(l.reads, r)
}

// body reads an HTTP body by its members, since how an entry names the operation varies.
func (l *log) body(en entry, body string) {
	if !strings.HasPrefix(body, "{") {
		return
	}
	who := en.identity(stringMember(body, "TypeName"))
	who.identifier = stringMember(body, "Identifier")
	w := l.writeOf(en, who)
	switch {
	case strings.Contains(body, `"ResourceDescription"`):
		if l.isWhole(body) {
			l.addRead(read{identity: who, call: en.call, model: func() string { return stringMember(body, "Properties") }})
		}
	case strings.Contains(body, `"PatchDocument"`):
		l.request(en, w, who, fieldLoggedPatch, stringMember(body, "PatchDocument"))
	case strings.Contains(body, `"DesiredState"`):
		l.request(en, w, who, fieldLoggedDesired, stringMember(body, "DesiredState"))
	case w == nil:
	case strings.Contains(body, `"ProgressEvent"`):
		if w.identifier != "" && who.identifier != "" && w.identifier != who.identifier {
			return
		}
		w.identifier, w.failure = cmp.Or(w.identifier, who.identifier), ""
		if stringMember(body, "OperationStatus") == "FAILED" {
			w.failure = handlerFailure(stringMember(body, "StatusMessage"), stringMember(body, "ErrorCode"))
		}
	case strings.Contains(body, `"__type"`):
		exception := stringMember(body, "__type")
		w.failure = exception[strings.LastIndex(exception, "#")+1:] + ": " + cmp.Or(stringMember(body, "Message"), stringMember(body, "message"))
	}
}

// request joins an HTTP request to the write that announced it, or to the one that it retries.
func (l *log) request(en entry, w *write, who identity, field, document string) {
	if !l.isWhole(document) {
		return
	}
	same := w != nil && w.field == field && (en.call != "" || w.document == document && (!w.sent || w.identifier == who.identifier))
	if !same {
		w = l.begin(en, who, field, document)
	}
	w.identifier, w.document, w.sent = cmp.Or(who.identifier, w.identifier), document, true
	w.kind, w.cloudType = cmp.Or(w.kind, who.kind), cmp.Or(who.cloudType, w.cloudType)
}

// sightings gives one for each write, with the last model read before it, and one for each resource
// that was only read.
func (l *log) sightings(e *evidence) []*sighting {
	var found []*sighting
	latest := newReadIndex()
	written := map[[2]string]bool{}
	done := 0
	for _, w := range l.writes {
		for ; done < w.reads; done++ {
			latest.add(&l.reads[done])
		}
		s := &sighting{identity: w.identity}
		e.addRequest(s, w.field, w.document)
		if r := latest.find(w.identity); r != nil && w.field == fieldLoggedPatch {
			s.identifier = cmp.Or(s.identifier, r.identifier)
			written[[2]string{r.kind, r.identifier}] = true
			e.addLive(s, r, "The live model, as read before the write", witnessed)
		}
		if w.failure != "" {
			e.addError(s, w.failure)
		}
		e.addIdentifier(s)
		written[[2]string{s.kind, s.identifier}] = true
		// A read that names no identifier may be this resource's, after the write.
		written[[2]string{s.kind, ""}] = true
		found = append(found, s)
	}
	for ; done < len(l.reads); done++ {
		latest.add(&l.reads[done])
	}
	for i := range l.reads {
		r := &l.reads[i]
		if key := [2]string{r.kind, r.identifier}; !written[key] && latest.byIdentity[key] == r {
			s := &sighting{identity: r.identity}
			e.addLive(s, r, "The live model", hinted)
			e.addIdentifier(s)
			found = append(found, s)
		}
	}
	return found
}

func (e *evidence) addLive(s *sighting, r *read, what string, t trust) {
	s.model = r.model
	s.add(e.part(what, fieldLive, t, func(so scenario.Scenario) string { return pretty(r.model())(so) }))
}

// readIndex holds the latest read of each resource.
type readIndex struct {
	byIdentity map[[2]string]*read
	// only holds a type's latest read, or nil once two resources of that type may have been read.
	only map[string]*read
}

func newReadIndex() readIndex { return readIndex{map[[2]string]*read{}, map[string]*read{}} }

func (x readIndex) add(r *read) {
	x.byIdentity[[2]string{r.kind, r.identifier}] = r
	switch other, seen := x.only[r.kind]; {
	case !seen, other != nil && other.identifier == r.identifier && (r.identifier != "" || other.model() == r.model()):
		x.only[r.kind] = r
	default:
		x.only[r.kind] = nil
	}
}

func (x readIndex) find(who identity) *read {
	if who.identifier != "" {
		if r := cmp.Or(x.byIdentity[[2]string{who.kind, who.identifier}], x.byIdentity[[2]string{"", who.identifier}]); r != nil {
			return r
		}
	}
	if r := x.only[who.kind]; r != nil && !differ(r.identifier, who.identifier) {
		return r
	}
	return nil
}
