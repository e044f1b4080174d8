package importer

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/ccplay/ccplay/core/internal/base/prose"
	"github.com/ccplay/ccplay/core/internal/page/protocol"
	"github.com/ccplay/ccplay/core/internal/scenario"
)

// hclFile is one file of a configuration. The name of a paste, or of text that was typed, is no file's.
type hclFile struct{ name, text string }

func (f hclFile) fileName() string { return path.Base(strings.ReplaceAll(f.name, `\`, "/")) }

func (f hclFile) isNamed() bool { return strings.HasSuffix(f.name, ".tf") || f.needsName() }

// needsName is true for a file that cannot be joined with others into one text.
func (f hclFile) needsName() bool {
	return slices.ContainsFunc([]string{".tfvars", ".tfvars.json", ".tf.json"}, func(ending string) bool { return strings.HasSuffix(f.name, ending) })
}

// joined is the text of several files as one, each under its name.
func joined(files []hclFile) string {
	var texts []string
	for _, f := range files {
		switch {
		case f.needsName():
		case len(files) > 1 && f.name != "":
			texts = append(texts, "# "+strings.Join(strings.Fields(f.fileName()), " ")+"\n"+f.text)
		default:
			texts = append(texts, f.text)
		}
	}
	return strings.Join(texts, "\n")
}

var joinHeading = regexp.MustCompile(`(?m)^# ([^\s/]+(?: \(\d+\))?\.tf|pasted text(?: \d+)?)\n`)

// parted undoes joined.
func parted(text string) (files []hclFile) {
	name := ""
	for _, at := range slices.Backward(joinHeading.FindAllStringSubmatchIndex(text, -1)) {
		if rest := text[at[1]:]; parses(rest) || len(files) == 0 && parses(text[:at[0]]) {
			files, text = append(files, hclFile{text[at[2]:at[3]], strings.TrimRight(rest, "\n") + "\n"}), text[:at[0]]
		}
	}
	if strings.TrimSpace(text) != "" {
		files = append(files, hclFile{name, strings.TrimRight(text, "\n") + "\n"})
	}
	slices.Reverse(files)
	return files
}

// declarations names what a block declares that Terraform allows only once in a module.
func declarations(block *hclsyntax.Block) []string {
	switch block.Type {
	case "resource", "data", "variable", "module", "output":
		return []string{block.Type + " " + strings.Join(block.Labels, ".")}
	case "locals":
		var names []string
		for name := range block.Body.Attributes {
			names = append(names, "local "+name)
		}
		return names
	}
	return nil
}

var resourceHeading = regexp.MustCompile(`(?m)^resource +"([\w-]+)" +"([\w-]+)"`)

// declared lists what a file declares. Its resources are found even past a syntax error.
func (f hclFile) declared() map[string]bool {
	names := map[string]bool{}
	blocks, _ := blocksOf(f.text)
	for _, block := range blocks {
		for _, name := range declarations(block) {
			names[name] = true
		}
	}
	for _, m := range resourceHeading.FindAllStringSubmatch(f.text, -1) {
		names["resource "+m[1]+"."+m[2]] = true
	}
	return names
}

// without returns what is left of a file beside a newer one. Nothing is, if that is another version
// of it, which is so when it declares one of its resources again. Otherwise only what is declared
// again goes.
func (f hclFile) without(newer map[string]bool) (_ hclFile, left bool) {
	for name := range f.declared() {
		if newer[name] && strings.HasPrefix(name, "resource ") {
			return f, false
		}
	}
	blocks, ok := blocksOf(f.text)
	for _, block := range slices.Backward(blocks) {
		if ok && slices.ContainsFunc(declarations(block), func(name string) bool { return newer[name] }) {
			f.text = f.text[:block.Range().Start.Byte] + strings.TrimLeft(f.text[block.Range().End.Byte:], "\n")
		}
	}
	return f, strings.TrimSpace(f.text) != ""
}

// mostCompared bounds the files that each new one is held against.
const mostCompared = 50

// withFile adds a file to others, in the place of the one that it is a new version of. With byName, a
// file of the same name is that too.
func withFile(files []hclFile, f hclFile, byName bool) (all, replaced []hclFile) {
	if len(files) > mostCompared {
		return append(files, f), nil
	}
	newer, placed := f.declared(), false
	for _, old := range files {
		rest, left := old.without(newer)
		if left && old.text != f.text && (!byName || !f.isNamed() || old.fileName() != f.fileName()) {
			all = append(all, rest)
			continue
		}
		if replaced = append(replaced, old); !placed {
			all, placed = append(all, hclFile{cmp.Or(f.name, old.name), f.text}), true
		}
	}
	if !placed {
		all = append(all, f)
	}
	return all, replaced
}

// addHCL takes a file of this import. A later version of a file replaces an earlier one.
func (e *evidence) addHCL(files *[]hclFile, f hclFile) {
	var replaced []hclFile
	*files, replaced = withFile(*files, f, false)
	for _, old := range replaced {
		if old.text != f.text {
			e.found = append(e.found, protocol.Found{File: old.name, What: "HCL that " + prose.Code(cmp.Or(f.name, "a later text")) + " declares again"})
		}
	}
}

// withHCL lays files over a configuration, which is one text or else a directory.
func withHCL(text string, dir scenario.Files, root string, files []hclFile) (string, scenario.Files) {
	all := parted(text)
	inRoot := func(name string) bool {
		return path.Dir(name) == path.Clean(root) && hclFile{name: name}.isNamed()
	}
	for _, name := range slices.Sorted(maps.Keys(dir)) {
		if inRoot(name) {
			all = append(all, hclFile{name, dir[name]})
		}
	}
	for _, f := range files {
		all, _ = withFile(all, f, true)
	}
	if len(dir) == 0 && !slices.ContainsFunc(all, hclFile.needsName) {
		return joined(all), nil
	}
	laid := scenario.Files{}
	maps.Copy(laid, dir)
	maps.DeleteFunc(laid, func(name, _ string) bool { return inRoot(name) })
	for _, f := range all {
		name := f.fileName()
		switch {
		case !f.isNamed():
			name = "main.tf"
		case strings.Contains(name, ".tfvars") && !strings.HasPrefix(name, "terraform.") && !strings.Contains(name, ".auto.") && dir[f.name] != f.text:
			name = strings.Replace(name, ".tfvars", ".auto.tfvars", 1) // Terraform reads no other unasked.
		}
		for laid[path.Join(root, name)] != "" && !f.needsName() {
			name = "more-" + name
		}
		laid[path.Join(root, name)] = f.text
	}
	return "", laid
}
