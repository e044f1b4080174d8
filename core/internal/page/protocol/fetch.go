package protocol

// Download is one file of the provider's repository.
type Download struct {
	// URL is empty when there is nothing to download, and File is then kept empty.
	URL string `json:"url,omitempty"`
	// File is the name to keep it under, beside the catalog's files. It is empty for the listing of
	// a release's types, which goes back to the core.
	File string `json:"file,omitempty"`
	Type string `json:"type,omitempty"`
}
