package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/ccplay/ccplay/core/internal/cloud"
)

// The handler is called directly, so no request leaves the test. web/tests/cloud.spec.ts has a real client.
func TestCloudGuards(t *testing.T) {
	const create, topic = "CloudApiService.CreateResource", `{"TypeName": "AWS::SNS::Topic", "DesiredState": "{}"}`
	writes := 0
	handler := cloudHandler(cloud.New(testCatalog, cloud.Options{Log: func(cloud.Write) { writes++ }}))
	for _, c := range []struct {
		method, host, origin, target, body string
		status                             int
		text                               string
	}{
		{"POST", "127.0.0.1:8081", "", create, topic, 200, "IN_PROGRESS"},
		{"POST", "localhost:8081", "", "", "Action=GetCallerIdentity", 200, "<Account>"},
		{"POST", "127.0.0.1:8081", "", "", "Action=AssumeRole", 400, "InvalidAction"},
		{"POST", "127.0.0.1:8081", "https://page.example", create, topic, 403, "web page"},
		{"POST", "127.0.0.1:8081", "null", create, topic, 403, "web page"},
		{"POST", "page.example:8081", "", create, topic, 403, "another host"},
		{"POST", "127.0.0.1.page.example", "", create, topic, 403, "another host"},
		{"GET", "127.0.0.1:8081", "", create, topic, 405, "not AWS"},
		{"POST", "127.0.0.1:8081", "", create, topic + strings.Repeat(" ", maxCloudRequest), 413, "4 MB"},
		{"POST", "127.0.0.1:8081", "", create, "{", 400, "SerializationException"},
		{"POST", "127.0.0.1:8081", "", "DynamoDB_20120810.GetItem", "{}", 400, "UnknownOperationException"},
	} {
		request, answer := httptest.NewRequest(c.method, "/", strings.NewReader(c.body)), httptest.NewRecorder()
		request.Host, request.Header = c.host, http.Header{"X-Amz-Target": {c.target}}
		if c.origin != "" {
			request.Header.Set("Origin", c.origin)
		}
		if handler.ServeHTTP(answer, request); answer.Code != c.status || !strings.Contains(answer.Body.String(), c.text) {
			t.Errorf("%s %s from %q with %.40s gives %d %s", c.method, c.host, c.origin, c.body, answer.Code, answer.Body)
		}
	}
	if writes != 1 {
		t.Errorf("%d writes got through", writes)
	}
}

func TestCloudRefusals(t *testing.T) {
	ccplay("", "cloud", "--shuffle", "often").expect(t, exitUnusable, "no whole number")
	ccplay("{}", "cloud", "--schema", "-").expect(t, exitUnusable, "no `typeName`")
}
