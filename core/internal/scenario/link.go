package scenario

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"
	"strconv"
	"strings"

	"github.com/ccplay/ccplay/core/internal/base/jsonv"
	"github.com/ccplay/ccplay/core/internal/base/source"
)

// A permalink's fragment is "#v", the format, a dot and base64url text. In format 1 that text holds
// the CRC-32 of a linkBody's JSON, then that JSON deflated with linkDictionary.
const linkFormat = 1

const (
	// maxLinkLength is the longest address that Chromium opens, less room for the site's own.
	maxLinkLength = 2 * mB
	maxLinkBody   = 16 * mB
)

// linkDictionary holds text that most links contain. It is part of format 1 and must never change.
const linkDictionary = `"providerSchema":"{\n  \"block\": {\n    \"attributes\": {\n      \"block_types\": \"nesting_mode\": ` +
	`\"type\": \"string\", \"optional\": true, \"computed\": true, \"required\": true "behaviors":"sdk":"sdkv2","framework",` +
	`"schema":"{\n  \"typeName\": \"AWS::\",\n  \"description\": \"properties\": \"$ref\": \"#/definitions/` +
	`"loggedPatch":"loggedError":"patch":"[\n  { \"op\": \"remove\", \"path\": \"/Tags/0\" },\n  { \"op\": \"replace\", \"add\", ` +
	`"result":"state":"{\n  \"id\": \"tags\": [\n    { \"key\": \"\", \"value\": \"arn:aws:iam::123456789012:role/ us-east-1 ` +
	`"live":"{\n  \"Arn\": \"Name\": \"Tags\": [\n    { \"Key\": \"Environment\", \"Value\": \"\" },\n  ]\n}\n" = jsonencode({\n` +
	`","before":"","release":"1.","catalog":"rain-1.24.4"},"position":{"stage":"patch","step":1}}` +
	`{"scenario":{"config":"resource \"awscc_s3_bucket\" \"example\" {\n  bucket_name = \"\"\n\n  tags = [\n    { key = \"\", value = \"\" },\n  ]\n}\n`

type linkBody struct {
	Scenario Scenario `json:"scenario"`
	Position Position `json:"position,omitzero"`
}

// EncodeLink returns the fragment of a permalink, starting with #. Text travels exactly as typed,
// valid or not. The error is a *source.Problem, for a scenario that is too large for a link.
func EncodeLink(s Scenario, p Position) (string, error) {
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(linkBody{s, p}); err != nil {
		return "", err
	}
	if body.Len() <= maxLinkBody {
		if link, err := pack(body.Bytes()); err != nil || len(link) <= maxLinkLength {
			return link, err
		}
	}
	return "", &source.Problem{Message: "This scenario is too large for a link.", Suggestion: "Minimise it, or share it as a folder."}
}

func pack(body []byte) (string, error) {
	packed := bytes.NewBuffer(binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(body)))
	deflater, err := flate.NewWriterDict(packed, flate.BestCompression, []byte(linkDictionary))
	if err != nil {
		return "", err
	}
	if _, err := deflater.Write(body); err != nil {
		return "", err
	}
	if err := deflater.Close(); err != nil {
		return "", err
	}
	// Markdown leaves a final "_" out of a link. Text that ends in a partial group never has one.
	if packed.Len()%3 == 0 {
		packed.WriteByte(0)
	}
	return "#v" + strconv.Itoa(linkFormat) + "." + base64.RawURLEncoding.EncodeToString(packed.Bytes()), nil
}

// IsLink reports whether text has the look of a permalink or its fragment, damaged or not.
func IsLink(text string) bool {
	_, _, ok := splitLink(text)
	return ok
}

func splitLink(text string) (format int, data string, ok bool) {
	if _, fragment, found := strings.Cut(text, "#"); found {
		text = fragment
	}
	head, data, dotted := strings.Cut(strings.TrimSpace(text), ".")
	number, marked := strings.CutPrefix(head, "v")
	format, err := strconv.Atoi(number)
	return format, data, dotted && marked && err == nil && format > 0
}

// DecodeLink reads a permalink or its fragment. Line breaks in it and punctuation after it, which
// mail and chat add, do no harm.
func DecodeLink(fragmentOrURL string) (Scenario, Position, *source.Problem) {
	body, problem := unpack(fragmentOrURL)
	if problem != nil {
		return Scenario{}, Position{}, problem
	}
	if jsonv.Check(source.New("", string(body))) != nil {
		return Scenario{}, Position{}, damagedLink("is damaged") // ccplay writes documents as strings, which do not nest.
	}
	var link linkBody
	decoder := json.NewDecoder(bytes.NewReader(body))
	// Running without a field that a later ccplay added would give another result than was shared.
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&link); err != nil {
		if strings.Contains(err.Error(), "unknown field") {
			return Scenario{}, Position{}, newerLink()
		}
		return Scenario{}, Position{}, damagedLink("is damaged")
	}
	return link.Scenario, link.Position, nil
}

func unpack(link string) ([]byte, *source.Problem) {
	format, data, ok := splitLink(link)
	switch {
	case !ok:
		return nil, &source.Problem{Message: "This is not a ccplay link.", Suggestion: "A link has `#v1.` and a long run of letters at its end."}
	case format > linkFormat:
		return nil, newerLink()
	case len(data) > maxLinkLength:
		return nil, TooLarge("This link", maxLinkLength)
	}
	data = strings.TrimRight(strings.Join(strings.Fields(data), ""), `.,;:!?)]>"'`+"`")
	if len(data)%4 == 1 {
		data = data[:len(data)-1] // One character holds no whole byte; inflating tells what is missing.
	}
	packed, err := base64.RawURLEncoding.DecodeString(data)
	if err != nil {
		return nil, damagedLink("is damaged")
	}
	if len(packed) < crc32.Size {
		return nil, damagedLink("is cut short")
	}
	inflater := flate.NewReaderDict(bytes.NewReader(packed[crc32.Size:]), []byte(linkDictionary))
	body, err := io.ReadAll(io.LimitReader(inflater, maxLinkBody+1))
	switch {
	case len(body) > maxLinkBody:
		problem := TooLarge("What this link holds", maxLinkBody)
		problem.Suggestion = "ccplay makes no such link, so ask its sender for another."
		return nil, problem
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, damagedLink("is cut short")
	case err != nil || crc32.ChecksumIEEE(body) != binary.BigEndian.Uint32(packed):
		return nil, damagedLink("is damaged")
	}
	return body, nil
}

func damagedLink(how string) *source.Problem {
	return &source.Problem{Message: "This link " + how + ".", Suggestion: "Copy the whole link again, or ask its sender for it."}
}

func newerLink() *source.Problem {
	return &source.Problem{Message: "This link was made by a newer ccplay.", Suggestion: "Reload the page, or update the command line."}
}
