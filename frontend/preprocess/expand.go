package preprocess

import (
	"slices"
	"strings"

	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/token"
)

// frame is a list of tokens that is being read: the expansion of a macro, or an
// argument that is being expanded on its own.
type frame struct {
	tokens  []token.Token // what is left
	scratch []token.Token // to release afterwards, or nil
	macro   *macro        // active until the frame is popped, or nil
	shift   source.Pos    // added to each position
	barrier bool          // its end reads as EOF
}

// argument is an argument of a macro call.
type argument struct {
	raw      []token.Token
	expanded []token.Token // a scratch list, once it is needed
}

func (p *Preprocessor) scratch() []token.Token {
	last := len(p.spare) - 1
	if last < 0 {
		return make([]token.Token, 0, 16)
	}
	list := p.spare[last]
	p.spare = p.spare[:last]
	return list
}

func (p *Preprocessor) release(list []token.Token) {
	if list != nil {
		p.spare = append(p.spare, list[:0])
	}
}

// top returns the frame that the next token comes from, or nil for the file.
func (p *Preprocessor) top() *frame {
	for len(p.frames) > 0 {
		f := &p.frames[len(p.frames)-1]
		if len(f.tokens) > 0 || f.barrier {
			return f
		}
		if f.macro != nil {
			f.macro.active = false
		}
		p.release(f.scratch)
		p.frames = p.frames[:len(p.frames)-1]
	}
	return nil
}

func (p *Preprocessor) fromFrames(t *token.Token) bool {
	f := p.top()
	if f == nil {
		return false
	}
	if len(f.tokens) == 0 {
		*t = token.Token{Pos: p.lex.pos(p.lex.at)}
		return true
	}
	*t, f.tokens = f.tokens[0], f.tokens[1:]
	t.Pos += f.shift
	if m := p.macro(t.Name); m != nil && m.active {
		t.Flags |= token.NoExpand
	}
	return true
}

// push makes t the next token.
func (p *Preprocessor) push(t token.Token) {
	list := append(p.scratch(), t)
	p.frames = append(p.frames, frame{tokens: list, scratch: list})
}

// nextKind returns the kind of the next unexpanded token.
func (p *Preprocessor) nextKind() token.Kind {
	f := p.top()
	switch {
	case f == nil && strings.HasPrefix(p.lex.src[p.lex.at:], "("):
		return token.LParen
	case f == nil:
		return p.lex.peek().Kind
	case len(f.tokens) == 0:
		return token.EOF
	}
	return f.tokens[0].Kind
}

// bytesPerToken is how much text counts as one token towards MaxExpansion.
const bytesPerToken = 8

// spend counts n tokens towards MaxExpansion, and reports whether work may go on.
func (p *Preprocessor) spend(pos source.Pos, n int) bool {
	if p.expanded += n; p.expanded > MaxExpansion && !p.halted {
		p.fatalf(p.sources.Site(pos), "macro expansion exceeds the limit of %d tokens", MaxExpansion)
	}
	return !p.halted
}

// expand starts to expand the macro that name names, and reports whether it
// did. If not, name stands as a token, which a built-in macro may have changed.
func (p *Preprocessor) expand(name *token.Token, m *macro) bool {
	if m.builtin != notBuiltin {
		return p.expandBuiltin(name, m.builtin)
	}
	if m.functionLike && p.nextKind() != token.LParen {
		return false
	}
	p.recordUse(*name, m)
	body := p.body(m)
	use := source.Range{Start: name.Pos, End: name.End()}
	first := len(p.argStack)
	var storage []token.Token
	ok := true
	if m.functionLike {
		storage, use.End, ok = p.arguments(*name, m)
	}
	if ok && p.spend(name.Pos, len(body)+2) && len(body) > 0 {
		p.instantiate(m, body, use, first)
	}
	for _, arg := range p.argStack[first:] {
		p.release(arg.expanded)
	}
	p.argStack = p.argStack[:first]
	p.release(storage)
	p.lead = name.Flags & (token.LineStart | token.SpaceBefore)
	return true
}

// instantiate pushes the frame for a use of m, whose arguments start at argStack[first].
func (p *Preprocessor) instantiate(m *macro, body []token.Token, use source.Range, first int) {
	base := p.sources.AddExpansion(m.def, use)
	if !base.IsValid() {
		p.fatalf(p.sources.Site(use.Start), "macro expansion exceeds the limit of 2 GiB of text")
		return
	}
	f := frame{tokens: body, macro: m, shift: base - m.def.Start}
	if m.params > 0 || m.pastes {
		list := p.substitute(m, body, f.shift, first)
		f = frame{tokens: list, scratch: list, macro: m}
	}
	textSize := 0
	for i := range f.tokens {
		if name := f.tokens[i].Name; name != token.NoName {
			textSize += len(p.names.Text(name))
		}
	}
	if p.spend(use.Start, textSize/bytesPerToken) {
		m.active = true
		p.frames = append(p.frames, f)
	}
}

// arguments reads the arguments of a call onto argStack. It returns the scratch
// list that holds them and the end of the call.
func (p *Preprocessor) arguments(name token.Token, m *macro) (storage []token.Token, end source.Pos, ok bool) {
	var t token.Token
	p.raw(&t)
	storage = p.scratch()
	first, start := len(p.argStack), 0
	for depth := 0; depth >= 0; {
		switch p.raw(&t); t.Kind {
		case token.EOF:
			p.diags.Errorf(name.Pos, "unterminated function-like macro invocation")
			return storage, t.Pos, false
		case token.LParen:
			depth++
		case token.RParen:
			depth--
		}
		inRest := m.variadic && len(p.argStack)-first == int(m.params)-1
		if depth < 0 || depth == 0 && t.Kind == token.Comma && !inRest {
			p.argStack = append(p.argStack, argument{raw: storage[start:]})
			start = len(storage)
			continue
		}
		t.Flags &^= token.LineStart
		storage = append(storage, t)
	}
	count := len(p.argStack) - first
	switch want := int(m.params); {
	case count == want || count == 1 && want == 0 && len(storage) == 0:
	case count == want-1 && m.variadic:
		p.argStack = append(p.argStack, argument{})
	default:
		amount := "few"
		if count > want {
			amount = "many"
		}
		p.diags.Errorf(t.Pos, "too %s arguments provided to function-like macro invocation", amount).
			Notef(m.def.Start, "macro '%s' defined here", p.names.Text(name.Name))
		return storage, t.End(), false
	}
	return storage, t.End(), p.spend(name.Pos, len(storage))
}

// expandedArgument returns argStack[i] with its macros expanded.
func (p *Preprocessor) expandedArgument(i int) []token.Token {
	arg := p.argStack[i]
	if arg.expanded != nil {
		return arg.expanded
	}
	if !slices.ContainsFunc(arg.raw, func(t token.Token) bool { return p.macro(t.Name) != nil }) {
		return arg.raw
	}
	list := p.expandList(arg.raw)
	p.argStack[i].expanded = list
	return list
}

// expandList expands tokens, which must not be empty, as if nothing followed
// them. It returns a scratch list.
func (p *Preprocessor) expandList(tokens []token.Token) []token.Token {
	list := p.scratch()
	if p.nesting == MaxNesting {
		p.fatalf(p.sources.Site(tokens[0].Pos), "macro calls are nested more than %d deep", MaxNesting)
		return list
	}
	p.nesting++
	p.frames = append(p.frames, frame{tokens: tokens, barrier: true})
	var t token.Token
	for p.next(&t); t.Kind != token.EOF; p.next(&t) {
		list = append(list, t)
	}
	p.frames = p.frames[:len(p.frames)-1]
	p.nesting--
	return list
}

// substitute returns a scratch list of body with its parameters replaced and
// its # and ## applied.
func (p *Preprocessor) substitute(m *macro, body []token.Token, shift source.Pos, first int) []token.Token {
	out := p.scratch()
	pasting := false   // a ## precedes body[i]
	leftEmpty := false // and its left operand has no tokens
	for i := 0; i < len(body) && !p.halted; i++ {
		if kind := body[i].Kind; !pasting && kind != param && kind != token.Hash && kind != token.HashHash {
			out, leftEmpty = append(out, body[i]), false // most tokens are only moved
			out[len(out)-1].Pos += shift
			continue
		}
		t := body[i]
		t.Pos += shift
		operand := []token.Token{t}
		switch {
		case t.Kind == token.HashHash:
			pasting = true
			continue
		case t.Kind == token.Hash && m.functionLike:
			i++
			operand[0] = p.stringise(t, p.argStack[first+int(body[i].Name)].raw)
		case t.Kind == param:
			pasted := pasting || i+1 < len(body) && body[i+1].Kind == token.HashHash
			if operand = p.argStack[first+int(t.Name)].raw; !pasted || p.opts.LegacyMacroExpansion {
				operand = p.expandedArgument(first + int(t.Name))
			}
			p.spend(t.Pos, len(operand))
			// In ", ## __VA_ARGS__" nothing is pasted, and the comma goes if the rest is empty.
			if pasting && m.variadic && int32(t.Name) == m.params-1 && body[i-2].Kind == token.Comma {
				if pasting = false; len(operand) == 0 {
					out = out[:len(out)-1]
				}
			}
		}
		empty := len(operand) == 0
		if !empty && pasting && !leftEmpty && p.paste(&out[len(out)-1], operand[0], body[i-1].Pos+shift) {
			out = append(out, operand[1:]...)
		} else if !empty {
			out = append(out, operand...)
			head := &out[len(out)-len(operand)]
			head.Flags = head.Flags&token.NoExpand | t.Flags
		}
		pasting, leftEmpty = false, empty && (!pasting || leftEmpty)
	}
	return out
}

// paste joins right to left, and reports whether that makes a token.
func (p *Preprocessor) paste(left *token.Token, right token.Token, at source.Pos) bool {
	text := p.names.Spelling(*left) + p.names.Spelling(right)
	p.spend(at, len(text)/bytesPerToken)
	l := lexer{src: text, names: p.names}
	var t token.Token
	if l.next(&t); l.at < len(text) || t.Kind == token.EOF || t.Flags != 0 {
		p.diags.Errorf(at, "pasting formed '%s', an invalid preprocessing token", text)
		return false
	}
	left.Kind, left.Name = t.Kind, t.Name
	left.Flags &^= token.NoExpand
	return true
}

// stringise applies the # operator.
func (p *Preprocessor) stringise(hash token.Token, arg []token.Token) token.Token {
	text := p.spell(arg)
	p.spend(hash.Pos, len(text)/bytesPerToken+len(arg))
	if p.stringised == nil {
		p.stringised = map[source.Pos][]token.Token{}
	}
	p.stringised[hash.Pos] = slices.Clone(arg)
	hash.Kind, hash.Name = token.String, p.names.Intern(quote(text))
	return hash
}

// spell returns the text of tokens, with one space wherever there was any.
func (p *Preprocessor) spell(tokens []token.Token) string {
	var text strings.Builder
	for i, t := range tokens {
		if i > 0 && t.Flags&token.SpaceBefore != 0 {
			text.WriteByte(' ')
		}
		if text.WriteString(p.names.Spelling(t)); text.Len() > bytesPerToken*MaxExpansion {
			p.spend(t.Pos, MaxExpansion)
			return ""
		}
	}
	return text.String()
}

// quote returns the string literal whose value is text.
func quote(text string) string {
	for _, escape := range [...][2]string{{`\`, `\\`}, {`"`, `\"`}, {"\n", `\n`}} {
		text = strings.ReplaceAll(text, escape[0], escape[1])
	}
	return `"` + text + `"`
}
