package finding

import "slices"

// Code names a kind of finding. Codes are released: none is renamed or removed.
type Code string

// The codes.
const (
	CannotGenerate        Code = "cannot-generate"
	DanglingPointer       Code = "dangling-pointer"
	NotInRelease          Code = "not-in-release"
	IdentityChanged       Code = "identity-changed"
	RefreshRewrites       Code = "refresh-rewrites"
	UnknownAttribute      Code = "unknown-attribute"
	WrongShape            Code = "wrong-shape"
	UntranslatedName      Code = "untranslated-name"
	EmptyDropped          Code = "empty-dropped"
	ProviderCrash         Code = "provider-crash"
	InvalidValue          Code = "invalid-value"
	ProviderError         Code = "provider-error"
	RemoveOrder           Code = "remove-order"
	WrongElement          Code = "wrong-element"
	PatchMissesPlan       Code = "patch-misses-plan"
	WriteOnlyPatch        Code = "write-only-patch"
	PatchRejected         Code = "patch-rejected"
	WriteOnlyCreateOnly   Code = "write-only-create-only"
	ImmutableChanged      Code = "immutable-changed"
	LiveInvalid           Code = "live-invalid"
	SetCollision          Code = "set-collision"
	InconsistentResult    Code = "inconsistent-result"
	EmptyPatch            Code = "empty-patch"
	NullVsEmpty           Code = "null-vs-empty"
	NeedlessReplacement   Code = "needless-replacement"
	ConditionalCreateOnly Code = "conditional-create-only"
	OrderOnlyDiff         Code = "order-only-diff"
	ValueNormalised       Code = "value-normalised"
	PerpetualDiff         Code = "perpetual-diff"
	HiddenDrift           Code = "hidden-drift"
	RemovalIgnored        Code = "removal-ignored"
	TerraformError        Code = "terraform-error"
	LogDiffers            Code = "log-differs"
	UnconfirmedError      Code = "unconfirmed-error"
	UnconfirmedPlan       Code = "unconfirmed-plan"
	OtherExplanation      Code = "other-explanation"
	OpenIndexes           Code = "open-indexes"
)

// Rule is a code's entry in the registry.
type Rule struct {
	Code    Code
	Summary string

	applies func(*diagnosis) bool
	// find is nil for a code that only the engine raises.
	find func(*diagnosis) []Finding
}

// Rules lists every code, causes before their effects. A rule may look at what earlier ones found.
func Rules() []Rule {
	return []Rule{
		{CannotGenerate, "The provider's generator cannot express the resource schema", withAWSCCSchema, leftOut},
		{DanglingPointer, "A pointer in the resource schema leads to no property", withAWSCCSchema, danglingPointer},
		{NotInRelease, "This release lacks the type or the attribute", nil, nil},
		{UnknownAttribute, "The config sets a name that the schema lacks", withConfig, unknownAttribute},
		{WrongShape, "A value has another type than the schema wants", withConfig, wrongShape},
		{UntranslatedName, "Keys inside a map or a JSON string reach AWS in Terraform's spelling", withAWSCC, untranslatedName},
		{EmptyDropped, "An empty value is never sent", withAWSCC, emptyDropped},
		{ProviderCrash, "The provider panics", withConfig, providerCrash},
		{InvalidValue, "A value breaks a rule of the schema", always, invalidValue},
		{IdentityChanged, "AWS returns the identifier in another form, so every refresh fails", withAWSCC, identityChanged},
		{ProviderError, "The provider cannot turn the live model or the plan into a state", withAWSCC, providerError},
		{RemoveOrder, "A remove shifts the elements that later operations mean", withPatch, removeOrder},
		{WrongElement, "An index means one element and hits another, as AWS holds the list in its own order", withPatch, wrongElement},
		{PatchMissesPlan, "Every operation applies, and the result is not what was planned", withPatch, patchMissesPlan},
		{WriteOnlyPatch, "A write-only value is missing from the model that AWS patches", withRequest, writeOnlyPatch},
		{PatchRejected, "An operation does not fit the live model", withPatch, patchRejected},
		{WriteOnlyCreateOnly, "Sending a write-only value again counts as changing a create-only one", withPatch, writeOnlyCreateOnly},
		{ImmutableChanged, "The patch changes a read-only or create-only property", withPatch, immutableChanged},
		{LiveInvalid, "AWS itself holds a value that fails its own validation", withPatch, liveInvalid},
		{SetCollision, "The legacy SDK loses set elements whose hashes are equal", withDeclared, setCollision},
		{InconsistentResult, "The provider returns something other than it planned", withConfig, inconsistentResult},
		{EmptyPatch, "The patch is empty, and Cloud Control may hang on it", withPatch, emptyPatch},
		{NullVsEmpty, "Untouched set elements are shown as changed, over null against a zero value", withDeclared, nullVsEmpty},
		{NeedlessReplacement, "The resource is replaced over a value that the config did not change", withConfig, needlessReplacement},
		{ConditionalCreateOnly, "Only the service knows whether the change can be made in place", withPatch, conditionalCreateOnly},
		{RefreshRewrites, "The provider's own refresh drops repeats, or sorts an array inside a JSON string", withAWSCC, refreshRewrites},
		{OrderOnlyDiff, "The plan shows a change over order alone", withAWSCC, orderOnlyDiff},
		{ValueNormalised, "AWS rewrites a value, so the plan never settles", withAWSCC, valueNormalised},
		{PerpetualDiff, "The next plan shows a change again", withConfig, perpetualDiff},
		{HiddenDrift, "The refresh hides that an ordered list is in another order", withAWSCC, hiddenDrift},
		{RemovalIgnored, "Deleting an argument changes nothing in AWS", withAWSCC, removalIgnored},
		{TerraformError, "Terraform refuses the configuration", withConfig, terraformError},
		{LogDiffers, "ccplay's request is not the one that the real run sent", nil, nil},
		{UnconfirmedError, "The real run failed in a way that ccplay does not reproduce", nil, nil},
		{UnconfirmedPlan, "The real plan is not the one that ccplay makes", nil, nil},
		{OtherExplanation, "Another assumption reproduces the logged error or plan as well", nil, nil},
		{OpenIndexes, "The logged plan hides elements, so the patch's indexes may be others", nil, nil},
	}
}

// IsAboutEvidence reports whether the code says how well the scenario fits a real run. Changing the
// scenario until such a finding goes would fix nothing.
func (c Code) IsAboutEvidence() bool {
	return slices.Contains([]Code{LogDiffers, UnconfirmedError, UnconfirmedPlan, OtherExplanation, OpenIndexes}, c)
}

// RestsOnSchema reports whether the code says that the schema lacks or forbids something.
func (c Code) RestsOnSchema() bool {
	return slices.Contains([]Code{CannotGenerate, NotInRelease, UnknownAttribute, WrongShape, InvalidValue}, c)
}

func always(*diagnosis) bool            { return true }
func withConfig(d *diagnosis) bool      { return d.Config != nil }
func withAWSCCSchema(d *diagnosis) bool { return d.AWSCC != nil }
func withAWSCC(d *diagnosis) bool       { return withConfig(d) && d.AWSCC != nil }
func withDeclared(d *diagnosis) bool    { return withConfig(d) && d.Declared != nil }
func withRequest(d *diagnosis) bool     { return d.Remote != nil }
func withPatch(d *diagnosis) bool       { return d.Intent != nil }
