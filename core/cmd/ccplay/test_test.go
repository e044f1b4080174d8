package main

import "testing"

func TestTest(t *testing.T) {
	ccplay("", "test", examples+"tags-remove-three").expect(t, exitOK, "Passed: 1.")
	ccplay("", "test", t.TempDir()).expect(t, exitUnusable, "There is no example.json")
	ccplay("", "test", "missing").expect(t, exitUnusable, "missing cannot be read")
	for _, c := range []struct {
		config, meta string
		status       int
		text         string
	}{
		{bucket, `{"expect": {"status": "ok", "findings": []}}`, exitOK, "Passed: 1."},
		{bucket, `{"expect": {"status": "error", "findings": []}}`, exitFault, "status: expected error, got ok"},
		{bucket, `{"expect": {"status": "ok", "findings": ["remove-order"]}}`, exitFault, "findings: expected remove-order, got none"},
		{bucket, `{"expect": {"status": "ok", "findings": [], "action": "update"}}`, exitFault, "action: expected update, got create"},
		{bucket, `{"title": "No expectation"}`, exitUnusable, `"expect": {"status":"ok"`},
		{bucket, `{"expcet": {}}`, exitUnusable, "expcet"},
		{"resource {", `{"expect": {"status": "ok", "findings": []}}`, exitUnusable, "Passed: 0. Failed: 0. Not checked: 1."},
	} {
		dir := t.TempDir()
		writeFile(t, dir, "main.tf", c.config)
		writeFile(t, dir, "example.json", c.meta)
		ccplay("", "test", dir).expect(t, c.status, c.text)
	}
}
