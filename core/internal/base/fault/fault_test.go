package fault

import (
	"strings"
	"testing"
)

func TestAPanicIsShownToTheUser(t *testing.T) {
	f := catch(func() { panic("no such index") }, false)
	if f == nil || !strings.Contains(f.Problem().Message, "no such index") || catch(func() {}, false) != nil {
		t.Errorf("got %+v", f)
	}
}

func TestAPanicFailsATest(t *testing.T) {
	if got := Crash(func() { Catch(func() { panic("through") }) }); got != "through" {
		t.Errorf("Catch kept the panic from the test: %q", got)
	}
}

func TestOmittedCodeIsNoFault(t *testing.T) {
	if _, omitted := Stop[Omitted](func() { catch(func() { panic(Omitted{}) }, false) }); !omitted {
		t.Error("the request is not handed on")
	}
}
