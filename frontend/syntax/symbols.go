package syntax

import (
	"slices"

	"github.com/hlslc/hlslc/frontend/token"
)

// symbols tracks which names are types, templates or namespaces in each scope.
// Values are entered only where they hide one of those, so that most names are
// classified by one look at their nameInfo.
type symbols struct {
	info     []nameInfo // by name
	scopes   []scope
	scope    scopeID
	bindings map[scopedName]symbol
	search   uint32 // numbers the lookups, to mark the scopes that one has seen
}

type nameInfo struct {
	builtin  NameKind
	word     word
	known    bool // builtin and word have been filled in
	declared bool // it has a binding in some scope
	template bool // it names a function template in some scope
}

// scopeID indexes scopes. Zero stands for a scope whose members are unknown.
type scopeID int32

const globalScope scopeID = 1

type scope struct {
	// also holds the scopes whose members show through: bases, specialisations
	// and namespaces in use.
	also   []scopeID
	parent scopeID
	owner  scopeID // for the parameters of a template, where its name goes
	seen   uint32
	filled bool
}

type scopedName struct {
	scope scopeID
	name  token.Name
}

type symbol struct {
	kind    NameKind
	members scopeID
}

func (k NameKind) isType() bool     { return k == TypeName || k == TypeTemplateName }
func (k NameKind) isTemplate() bool { return k == TypeTemplateName || k == ValueTemplateName }

// word is the role of an identifier that is special in some places. Those from
// wordModifier on are modifiers, in the order of their bits.
type word uint8

const (
	plainWord word = iota
	wordReserved
	wordTechnique
	wordSamplerState
	wordDecltype
	wordStaticAssert
	wordModifier
)

func classify(text string) word {
	switch text {
	case "asm", "catch", "char", "const_cast", "delete", "dynamic_cast", "explicit", "friend", "goto", "long", "mutable",
		"new", "private", "protected", "public", "reinterpret_cast", "short", "static_cast", "throw", "try", "typeid",
		"union", "virtual":
		return wordReserved
	case "technique", "Technique", "technique10", "technique11":
		return wordTechnique
	case "sampler_state":
		return wordSamplerState
	case "decltype", "__decltype":
		return wordDecltype
	case "static_assert":
		return wordStaticAssert
	case "precise", "globallycoherent", "reordercoherent", "linear", "centroid", "sample", "center", "point", "line",
		"triangle", "lineadj", "triangleadj", "indices", "vertices", "primitives", "payload", "constexpr":
		return wordModifier + word(slices.Index(modifierText[:], text))
	}
	return plainWord
}

func (s *symbols) initSymbols() {
	s.scopes, s.scope = make([]scope, 2, 32), globalScope
	s.bindings = map[scopedName]symbol{}
}

func (p *parser) nameInfo(name token.Name) *nameInfo {
	if int(name) < len(p.info) && p.info[name].known {
		return &p.info[name]
	}
	return p.learn(name)
}

func (p *parser) learn(name token.Name) *nameInfo {
	if int(name) >= len(p.info) {
		p.info = append(p.info, make([]nameInfo, 2*p.Names.Len()-len(p.info))...)
	}
	text := p.Names.Text(name)
	p.info[name] = nameInfo{builtin: p.Builtin(text), word: classify(text), known: true}
	return &p.info[name]
}

// word returns the role of the current token.
func (p *parser) word() word {
	if p.tok.Kind != token.Ident {
		return plainWord
	}
	return p.nameInfo(p.tok.Name).word
}

// openScope enters a new scope and returns the one to go back to.
func (s *symbols) openScope() (outer scopeID) {
	outer, s.scope = s.scope, scopeID(len(s.scopes))
	s.scopes = append(s.scopes, scope{parent: outer})
	return outer
}

// closeScope leaves a scope that nothing names, and reuses it if it is empty.
func (s *symbols) closeScope(outer scopeID) {
	if int(s.scope) == len(s.scopes)-1 && !s.scopes[s.scope].filled {
		s.scopes = s.scopes[:s.scope]
	}
	s.scope = outer
}

// show makes the members of from visible in a scope.
func (s *symbols) show(in, from scopeID) {
	if also := &s.scopes[in].also; in != 0 && from != 0 && (len(*also) == 0 || (*also)[len(*also)-1] != from) {
		*also = append(*also, from)
	}
}

func (p *parser) declare(in scopeID, name token.Name, sym symbol) {
	info := p.nameInfo(name)
	if name == token.NoName || sym.kind == ValueName && !info.declared && info.builtin == ValueName {
		return
	}
	info.declared = true
	info.template = info.template || sym.kind == ValueTemplateName
	p.scopes[in].filled = true
	p.bindings[scopedName{in, name}] = sym
}

// lookup classifies an unqualified name. A name before :: is never a value.
func (p *parser) lookup(name token.Name, beforeColons bool) symbol {
	info := p.nameInfo(name)
	if info.declared {
		p.search++
		for in := p.scope; in != 0; in = p.scopes[in].parent {
			if sym, ok := p.find(in, name); ok && (sym.kind != ValueName || !beforeColons) {
				return sym
			}
		}
	}
	return symbol{kind: info.builtin}
}

// lookupIn classifies a member of a scope.
func (p *parser) lookupIn(in scopeID, name token.Name) symbol {
	info := p.nameInfo(name)
	if info.declared {
		p.search++
		if sym, ok := p.find(in, name); ok {
			return sym
		}
	}
	return symbol{kind: info.builtin}
}

func (s *symbols) find(in scopeID, name token.Name) (symbol, bool) {
	sc := &s.scopes[in]
	if sc.seen == s.search {
		return symbol{}, false
	}
	sc.seen = s.search
	if sc.filled {
		if sym, ok := s.bindings[scopedName{in, name}]; ok {
			return sym, true
		}
	}
	for _, other := range sc.also {
		if sym, ok := s.find(other, name); ok {
			return sym, true
		}
	}
	return symbol{}, false
}
