package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/ccplay/ccplay/core/internal/aws/sample"
	"github.com/ccplay/ccplay/core/internal/cloud"
)

// maxCloudRequest leaves room for the API's largest document with every character escaped.
const maxCloudRequest = 4 << 20

// cloudHandler speaks Cloud Control's JSON protocol, and of STS the one call by which providers check
// their credentials. No signature is checked.
func cloudHandler(c *cloud.Cloud) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Server", "ccplay, a model and not AWS")
		refuse := func(status int, exception, message string) {
			writeCloud(w, status, &cloud.Error{Exception: exception, Message: message})
		}
		// A browser names its page in Origin, and a page that points its own name here shows in Host.
		if host := (&url.URL{Host: r.Host}).Hostname(); r.Header["Origin"] != nil || host != "127.0.0.1" && !strings.EqualFold(host, "localhost") {
			refuse(http.StatusForbidden, "AccessDeniedException", "ccplay takes no request from a web page, and none for another host than 127.0.0.1 or localhost.")
			return
		}
		if r.Method != http.MethodPost {
			w.Header().Set("Allow", http.MethodPost)
			refuse(http.StatusMethodNotAllowed, "UnknownOperationException", "This is ccplay's model of Cloud Control, and not AWS. It takes only POST.")
			return
		}
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxCloudRequest))
		if err != nil {
			refuse(http.StatusRequestEntityTooLarge, "ValidationException", fmt.Sprintf("The request is cut short, or past ccplay's limit of %d MB.", maxCloudRequest>>20))
			return
		}
		target := r.Header.Get("X-Amz-Target")
		if target == "" {
			answerQuery(w, r.URL.RawQuery+"&"+string(body))
		} else if answer, failure := c.Call(strings.TrimPrefix(target, "CloudApiService."), body); failure != nil {
			writeCloud(w, http.StatusBadRequest, failure)
		} else {
			writeCloud(w, http.StatusOK, answer)
		}
	})
}

func writeCloud(w http.ResponseWriter, status int, answer any) {
	w.Header().Set("Content-Type", "application/x-amz-json-1.0")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(answer) // The only failure is a client that has gone.
}

const (
	callerIdentity = `<GetCallerIdentityResponse xmlns="https://sts.amazonaws.com/doc/2011-06-15/"><GetCallerIdentityResult>` +
		`<Arn>arn:aws:iam::` + sample.Account + `:user/ccplay</Arn><UserId>ccplay</UserId><Account>` + sample.Account + `</Account>` +
		`</GetCallerIdentityResult></GetCallerIdentityResponse>`
	invalidAction = `<ErrorResponse><Error><Type>Sender</Type><Code>InvalidAction</Code>` +
		`<Message>ccplay models Cloud Control, and of other services only GetCallerIdentity.</Message></Error></ErrorResponse>`
)

// answerQuery answers in AWS's older protocol, which takes a form and gives XML.
func answerQuery(w http.ResponseWriter, form string) {
	w.Header().Set("Content-Type", "text/xml")
	answer := callerIdentity
	if fields, _ := url.ParseQuery(form); fields.Get("Action") != "GetCallerIdentity" {
		answer = invalidAction
		w.WriteHeader(http.StatusBadRequest)
	}
	_, _ = io.WriteString(w, answer) // The only failure is a client that has gone.
}
