package scenario

// ofOneResource names the fields that hold for the picked resource alone.
var ofOneResource = []string{
	"identifier", "state", "live", "result", "patch", "loggedPatch", "loggedDesiredState", "loggedError", "loggedPlan", "planned", "sensitive",
}

// ForResource returns s with another resource of its config picked. What s holds about the present
// one goes, since it would be taken for the other's.
func (s Scenario) ForResource(address string) Scenario {
	s = s.WithoutGuesses()
	for _, field := range ofOneResource {
		s = s.With(map[string]string{field: ""})
	}
	s.Resource = address
	return s
}

// WithoutGuesses returns s less every field that is marked as assumed.
func (s Scenario) WithoutGuesses() Scenario {
	cleared := map[string]string{"assumed": ""}
	for _, guess := range s.Assumptions() {
		cleared[guess.Input] = ""
	}
	return s.With(cleared)
}
