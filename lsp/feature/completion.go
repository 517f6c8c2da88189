package feature

import (
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/lsp/files"
	"github.com/hlslc/hlslc/lsp/text"
	"github.com/hlslc/hlslc/sema"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/sema/types"
)

// MaxCompletions is the length of the longest list. The editor asks again as more is typed.
const MaxCompletions = 100

// completions gathers the items that fit what has been typed.
type completions struct {
	protocol.CompletionList
	typed string
	seen  map[string]bool
}

// fits reports whether a name is worth offering. Its first letter must be right,
// or start a part of the name, as in g_Light for "li".
func (c *completions) fits(name string) bool {
	if c.typed == "" {
		return true
	}
	for i := range len(name) {
		startsPart := i == 0 || name[i-1] == '_' || name[i] < 'a' && name[i-1] >= 'a'
		if startsPart && name[i]|0x20 == c.typed[0]|0x20 {
			return matches(c.typed, name[i:])
		}
	}
	return false
}

// add offers a name, and returns its item to be filled in, or nil if it is not taken.
func (c *completions) add(name string, kind protocol.CompletionItemKind, doc string) *protocol.CompletionItem {
	if c.seen[name] || !c.fits(name) {
		return nil
	}
	if len(c.Items) == MaxCompletions {
		c.IsIncomplete = true
		// A name that is typed in full must be in the list, or a longer one would replace it.
		if name != c.typed {
			return nil
		}
		c.Items = c.Items[:MaxCompletions-1]
	}
	c.seen[name] = true
	item := protocol.CompletionItem{Label: name, Kind: &kind, SortText: new(fmt.Sprintf("%03d", len(c.Items)))}
	if doc != "" {
		item.Documentation = doc
	}
	c.Items = append(c.Items, item)
	return &c.Items[len(c.Items)-1]
}

func (c *completions) addWords(words string, kind protocol.CompletionItemKind) {
	for word := range strings.FieldsSeq(words) {
		c.add(word, kind, "")
	}
}

// Complete returns what may be typed at an offset. triggered says that the editor
// asks only because of the last character, so the names in scope are not wanted.
func (d Document) Complete(offset int, triggered bool) protocol.CompletionList {
	word := d.File.WordAt(offset)
	c := &completions{typed: d.File.Content[word.Start:offset], seen: map[string]bool{}}
	c.Items = []protocol.CompletionItem{}
	t, around := d.trail(word.Start), trail{d.File, d.File.Before(offset)}
	if sig, at := d.SignatureAt(d.File, offset); sig != nil {
		d.completeSignature(c, sig, at)
		return c.CompletionList
	}
	switch last := around.last(); {
	case d.completeInclude(c, offset):
	case last.Kind == text.Number && last.End >= offset:
	case (last.Kind == text.Comment || last.Kind == text.String) && (last.End > offset || last.End == offset && !strings.HasSuffix(around.text(), "*/")):
	case t.text() == "#" && t.last().LineStart:
		c.addWords(directives, protocol.CompletionItemKindKeyword)
	case inAttribute(t):
		d.completeAttribute(c, t.text() == "::")
	case inSemantic(t):
		d.completeSemantic(c)
	case t.text() == ".":
		d.completeEntities(c, word.Start)
		completeComponents(c, d.ownerAt(t, maxChain))
	case t.text() == "::":
		d.completeEntities(c, word.Start)
		if ns, ok := namespaceNamed(t.back().text()); ok {
			completeConstants(c, ns)
		}
	case !triggered:
		d.completeEntities(c, word.Start)
		completeLanguage(c)
	}
	return c.CompletionList
}

func (d Document) completeEntities(c *completions, offset int) {
	for _, e := range d.candidates(offset, c.fits) {
		if !text.IsIdentifier(e.Name) { // an operator
			continue
		}
		if item := c.add(e.Name, classOf(e).completion, ""); item != nil {
			detail, _, _ := strings.Cut(clip(d.declaration(e)), "\n")
			if item.Detail = &detail; e.Builtin != builtin.None {
				item.Documentation = d.documentation(e)
			}
		}
	}
}

func completeConstants(c *completions, ns builtin.Namespace) {
	for _, k := range builtin.Constants(ns) {
		c.add(k.Name, protocol.CompletionItemKindConstant, "")
	}
}

// completeLanguage offers keywords, built-in types and built-in constants.
func completeLanguage(c *completions) {
	for kind := token.EOF + 1; kind < token.Ident; kind++ {
		c.add(kind.String(), protocol.CompletionItemKindKeyword, "")
	}
	c.addWords(modifiers, protocol.CompletionItemKindKeyword)
	c.addWords(heaps, protocol.CompletionItemKindVariable)
	names := sema.BuiltinTypeNames()
	for _, name := range names {
		c.add(name, protocol.CompletionItemKindClass, "")
	}
	for _, shape := range [...]string{"2", "3", "4", "2x2", "3x3", "3x4", "4x3", "4x4"} {
		for _, name := range names {
			if c.typed != "" && name[0] == c.typed[0] && sema.BuiltinName(name+shape) == syntax.TypeName {
				c.add(name+shape, protocol.CompletionItemKindClass, "")
			}
		}
	}
	completeConstants(c, builtin.Global)
}

// completeComponents offers swizzles. It extends one that is being typed by each component.
func completeComponents(c *completions, t *types.Type) {
	add := func(name string) { c.add(name, protocol.CompletionItemKindField, "") }
	switch {
	case t == nil:
	case t.IsObject() && builtin.HasMips(t.Object):
		add("mips")
	case t.IsObject() && builtin.IsMultisampled(t.Object):
		add("sample")
	case t.IsMatrix():
		for i := range t.Components() {
			add(fmt.Sprintf("_m%d%d", i/t.Cols, i%t.Cols))
		}
		for i := range t.Components() {
			add(fmt.Sprintf("_%d%d", i/t.Cols+1, i%t.Cols+1))
		}
	case (t.IsVector() || t.IsScalar()) && t.Cols <= 4:
		c.IsIncomplete = true
		for _, letters := range [...]string{"xyzw"[:t.Cols], "rgba"[:t.Cols]} {
			if strings.Trim(c.typed, letters) != "" || len(c.typed) > 4 {
				continue
			}
			if c.typed != "" {
				add(c.typed)
			}
			for i := range letters {
				if len(c.typed) < 4 {
					add(c.typed + letters[i:i+1])
				}
			}
			for i := range letters {
				add(letters[:i+1])
			}
		}
	}
}

func (d Document) completeAttribute(c *completions, scoped bool) {
	for _, a := range &attributes {
		name, vulkan := strings.CutPrefix(a.name, "vk::")
		if !scoped {
			name = a.name
		}
		if scoped && vulkan || !scoped && (!vulkan || d.Target.SPIRV()) {
			c.add(name, protocol.CompletionItemKindProperty, a.doc)
		}
	}
}

func (d Document) completeSemantic(c *completions) {
	for value, doc := range systemValueDocs {
		if v := abi.SystemValue(value); v != abi.Arbitrary && v.Since() <= d.Target.Model {
			c.add(v.String(), protocol.CompletionItemKindConstant, doc)
		}
	}
	c.addWords(otherSemantics, protocol.CompletionItemKindConstant)
	c.addWords(annotations, protocol.CompletionItemKindKeyword)
}

// completeInclude offers files and folders, and reports whether the offset is in
// the name of an #include.
func (d Document) completeInclude(c *completions, offset int) bool {
	rest := d.File.Content[d.File.Line(d.File.LineOf(offset)).Start:offset]
	for _, prefix := range [...]string{"#", "include"} {
		var ok bool
		if rest, ok = strings.CutPrefix(strings.TrimLeft(rest, " \t"), prefix); !ok {
			return false
		}
	}
	rest = strings.ReplaceAll(strings.TrimLeft(rest, " \t"), `\`, "/")
	if rest == "" || rest[0] != '"' && rest[0] != '<' || strings.ContainsAny(rest[1:], `">`) {
		return true
	}
	folder, typed := path.Split(rest[1:])
	c.typed = typed
	add := func(name string, kind protocol.CompletionItemKind) {
		if item := c.add(name, kind, ""); item != nil {
			item.TextEdit = protocol.TextEdit{Range: d.File.Range(text.Span{Start: offset - len(typed), End: offset}), NewText: name}
		}
	}
	dirs := d.Config.Options.IncludeDirs
	if rest[0] == '"' {
		dirs = append([]string{path.Dir(d.File.Path)}, dirs...)
	}
	if folder == "/" {
		for _, virtual := range slices.Sorted(maps.Keys(d.Config.Mounts)) {
			add(virtual[1:], protocol.CompletionItemKindFolder)
		}
	}
	for _, dir := range dirs {
		dir = d.Config.Mounts.Real(files.Resolve(dir, folder))
		entries, _ := os.ReadDir(dir) // a folder that cannot be read offers nothing
		for _, entry := range entries {
			switch name := entry.Name(); {
			case strings.HasPrefix(name, ".") || path.Join(dir, name) == d.File.Path:
			case entry.IsDir():
				add(name, protocol.CompletionItemKindFolder)
			case files.IsSource(name):
				add(name, protocol.CompletionItemKindFile)
			}
		}
	}
	return true
}
