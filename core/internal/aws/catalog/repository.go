package catalog

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/ccplay/ccplay/core/internal/aws/cfn"
	"github.com/ccplay/ccplay/core/internal/base/values"
)

// Where the provider's repository keeps what the History is made from.
const (
	Repository  = "https://github.com/hashicorp/terraform-provider-awscc"
	ListingPath = "internal/provider/all_schemas.hcl"
	SchemasPath = "internal/service/cloudformation/schemas/"
)

// SchemaPath is the path of a type's schema in the repository.
func SchemaPath(cloudType string) string { return SchemasPath + fileName(cloudType) }

// URL is where a file of a release can be fetched.
func URL(release, path string) string {
	return "https://raw.githubusercontent.com/hashicorp/terraform-provider-awscc/v" + release + "/" + path
}

// ReadListing reads the file at ListingPath: the CloudFormation name of each type, and its presence.
func ReadListing(text []byte) (map[string]Presence, error) {
	file, diagnostics := hclsyntax.ParseConfig(text, ListingPath, hcl.InitialPos)
	if diagnostics.HasErrors() {
		return nil, diagnostics
	}
	types := map[string]Presence{}
	for _, block := range file.Body.(*hclsyntax.Body).Blocks {
		value := func(name string) (v cty.Value) {
			if a := block.Body.Attributes[name]; a != nil {
				v, _ = a.Expr.Value(nil) // What is no constant counts as not set.
			}
			return v
		}
		if name := value("cloudformation_type_name"); name.Type() == cty.String && values.Present(name) && cfn.IsTypeName(name.AsString()) {
			if types[name.AsString()] = Present; value("suppress_resource_generation") == cty.True {
				types[name.AsString()] = Suppressed
			}
		}
	}
	if len(types) == 0 {
		return nil, errors.New(ListingPath + " lists no type")
	}
	return types, nil
}

// IsType reports whether a CloudFormation type is the one that resourceType names, in either spelling.
func IsType(cloudType, resourceType string) bool { return key(cloudType) == key(resourceType) }

// FetchedFile names what the repository has of a type, beside the catalog's own files. The file of an
// Absent type is never read.
func FetchedFile(release, resourceType string, presence Presence) string {
	return fmt.Sprintf("fetched/%s/%d/%s", release, presence, url.PathEscape(fileName(resourceType)))
}

// Offer says which files that FetchedFile names can be read.
func (c *Catalog) Offer(files []string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.fetched = map[[2]string]string{}
	for _, file := range files {
		if parts := strings.Split(strings.TrimSuffix(file, ".json"), "/"); len(parts) == 4 {
			c.fetched[[2]string{parts[1], key(strings.Replace(parts[3], "_", "::", 2))}] = file
		}
	}
}

func (c *Catalog) fetchedFile(release, resourceType string) (file string, presence Presence) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if file = c.fetched[[2]string{release, key(resourceType)}]; file != "" {
		n, _ := strconv.Atoi(strings.Split(file, "/")[2])
		presence = Presence(n)
	}
	return file, presence
}

// Lacks reports whether the catalog cannot say what a release has of a type.
func (c *Catalog) Lacks(release, resourceType string) bool {
	file, _ := c.fetchedFile(release, resourceType)
	return file == "" && !slices.Contains(c.Releases(), release)
}
