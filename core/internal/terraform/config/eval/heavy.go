//go:build !nosdk

package eval

import (
	"bytes"
	"compress/gzip"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"regexp"
	"strings"

	yaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
)

// heavyFunctions are those named in heavy.
func heavyFunctions() map[string]builtin {
	digest := func(start func() hash.Hash, encode func([]byte) string) builtin {
		return mapping(func(s string) string {
			h := start()
			h.Write([]byte(s))
			return encode(h.Sum(nil))
		})
	}
	prefix, newBits := param("prefix", cty.String), param("newbits", cty.Number)
	return map[string]builtin{
		"base64gzip":   {Function: define(base64Gzip, param("str", cty.String)), cost: func(c *call) { c.spend(1000 + len(c.text(0))/4) }},
		"base64sha256": digest(sha256.New, base64.StdEncoding.EncodeToString),
		"base64sha512": digest(sha512.New, base64.StdEncoding.EncodeToString),
		"cidrhost":     {Function: define(cidrHost, prefix, param("hostnum", cty.Number))},
		"cidrnetmask":  {Function: define(cidrNetmask, prefix)},
		"cidrsubnet":   {Function: define(cidrSubnet, prefix, newBits, param("netnum", cty.Number))},
		"cidrsubnets":  {Function: defineVariadic(cidrSubnets, &newBits, prefix)},
		"md5":          digest(md5.New, hex.EncodeToString),
		"sha1":         digest(sha1.New, hex.EncodeToString),
		"sha256":       digest(sha256.New, hex.EncodeToString),
		"sha512":       digest(sha512.New, hex.EncodeToString),
		"uuidv5":       {Function: define(uuidV5, param("namespace", cty.String), param("name", cty.String))},
		"yamldecode":   {Function: yaml.YAMLDecodeFunc, tolerance: carrying, cost: yamlCost()},
		"yamlencode": {Function: yaml.YAMLEncodeFunc, tolerance: carrying, cost: func(c *call) {
			c.spend(4 * c.Weigh(cty.TupleVal(c.args), c.at).steps)
		}},
	}
}

func base64Gzip(args []cty.Value) (cty.Value, error) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte(args[0].AsString()))
	// Terraform flushes before it closes, which adds an empty block to the output.
	err = errors.Join(err, w.Flush(), w.Close())
	return cty.StringVal(base64.StdEncoding.EncodeToString(packed.Bytes())), err
}

func uuidV5(args []cty.Value) (cty.Value, error) {
	namespace := args[0].AsString()
	// The well-known namespaces of RFC 4122, appendix C, differ in one digit.
	if digit, ok := map[string]string{"dns": "0", "url": "1", "oid": "2", "x500": "4"}[namespace]; ok {
		namespace = "6ba7b81" + digit + "-9dad-11d1-80b4-00c04fd430c8"
	}
	id, err := hex.DecodeString(strings.ReplaceAll(strings.Trim(strings.TrimPrefix(namespace, "urn:uuid:"), "{}"), "-", ""))
	if err != nil || len(id) != 16 {
		return cty.NilVal, fmt.Errorf("uuidv5() doesn't support namespace %s", namespace)
	}
	sum := sha1.Sum(append(id, args[1].AsString()...))
	sum[6], sum[8] = sum[6]&0x0f|0x50, sum[8]&0x3f|0x80
	return cty.StringVal(fmt.Sprintf("%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])), nil
}

// maxYAMLBrackets bounds the depth of flow collections, which cannot be told without parsing.
const maxYAMLBrackets = 1000

// yamlCost bounds a document's depth, numbers and expanded size from its text.
func yamlCost() func(c *call) {
	hugeNumber := regexp.MustCompile(`\b[0-9][0-9_.]*[eE][-+]?[0-9]{5,}\b`)
	anchorOrAlias := regexp.MustCompile(`[&*][\w-]+`)
	return func(c *call) {
		text := c.text(0)
		c.spend(2 * len(text))
		if strings.Count(text, "[")+strings.Count(text, "{") > maxYAMLBrackets {
			Refuse(c.at, "The YAML given to `yamldecode` has more than the limit of 1,000 brackets.", "Use a smaller document, or `jsondecode`.")
		}
		for line := range strings.Lines(text) {
			if content := strings.TrimLeft(line, " \t-?:"); len(line)-len(content) > 4*maxNesting {
				refuseNesting(c.at)
			}
		}
		if hugeNumber.MatchString(text) {
			refuseNumber(c.at)
		}
		// An anchor is no larger than all that lies, expanded, between it and its first alias.
		starts, sizes, added := map[string]int{}, map[string]int{}, 0
		for _, at := range anchorOrAlias.FindAllStringIndex(text, -1) {
			name, here := text[at[0]+1:at[1]], at[0]+added
			start, seen := starts[name]
			switch {
			case text[at[0]] == '&':
				if delete(sizes, name); !seen {
					starts[name] = here
				}
			case seen:
				if sizes[name] == 0 {
					sizes[name] = here - start
				}
				c.spend(sizes[name] / 4)
				added += sizes[name]
			}
		}
	}
}
