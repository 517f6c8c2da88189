package preprocess

import (
	"strconv"
	"strings"

	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
)

var (
	warnExtraTokens = diag.Kind{Name: "extra-tokens"}
	warnDirective   = diag.Kind{Name: "#warnings"}
)

// condition is an open #if.
type condition struct {
	pos     source.Pos
	guard   token.Name // the macro that it tests, while it may be an include guard
	taken   bool       // one of its branches has been active
	sawElse bool
}

// directive carries out the directive whose # has just been read.
func (p *Preprocessor) directive(hash source.Pos) {
	l := &p.lex
	l.inDirective = true
	lead := p.lead
	var header *source.File
	name, pos := l.word()
	switch name {
	case "define":
		p.define()
	case "undef":
		p.undefine()
	case "include":
		header = p.include(pos)
	case "if", "ifdef", "ifndef":
		p.openCondition(name, pos, hash == p.file.firstToken)
	case "elif", "else", "endif":
		if len(p.conditions) == p.file.conditions {
			p.diags.Errorf(pos, "#%s without #if", name)
		} else if !p.nextBranch(name, pos) {
			p.skipBranches()
		}
	case "pragma":
		l.skipBlanks()
		p.pragma(l.pos(l.at), l.restOfLine())
	case "line":
		p.line(pos)
	case "error":
		p.diags.Errorf(pos, "%s", l.restOfLine())
	case "warning":
		p.diags.Warnf(warnDirective, pos, "%s", l.restOfLine())
	case "ident", "sccs":
	default:
		if name != "" && isDigit(name[0]) {
			l.at = int(pos - l.base)
			p.line(pos)
		} else if name != "" || l.peek().Kind != token.EOF {
			p.diags.Errorf(pos, "invalid preprocessing directive")
		}
	}
	l.skipLine()
	l.inDirective = false
	p.lead = lead
	if header != nil {
		p.enter(header, pos)
	}
}

// endDirective warns of anything left on the line.
func (p *Preprocessor) endDirective(name string) {
	if t := p.lex.peek(); t.Kind != token.EOF {
		p.diags.Warnf(warnExtraTokens, t.Pos, "extra tokens at end of #%s directive", name)
	}
}

// expandedLine returns the rest of the directive, expanded, as a scratch list.
func (p *Preprocessor) expandedLine() []token.Token {
	list := p.scratch()
	var t token.Token
	for p.next(&t); t.Kind != token.EOF; p.next(&t) {
		list = append(list, t)
	}
	return list
}

func (p *Preprocessor) openCondition(directive string, pos source.Pos, startsFile bool) {
	c := condition{pos: pos}
	if directive == "if" {
		c.taken = p.evaluate()
	} else if name, ok := p.macroName(); ok {
		c.taken = p.isDefined(name) == (directive == "ifdef")
		if startsFile && directive == "ifndef" {
			c.guard = name.Name
		}
		p.endDirective(directive)
	}
	p.conditions = append(p.conditions, c)
	if !c.taken {
		p.skipBranches()
	}
}

// nextBranch carries out an #elif, #else or #endif of the innermost condition,
// and reports whether the text after it is active.
func (p *Preprocessor) nextBranch(directive string, pos source.Pos) bool {
	c := &p.conditions[len(p.conditions)-1]
	if directive == "endif" {
		p.endDirective(directive)
		if c.guard != token.NoName {
			rest := p.lex
			rest.inDirective = false
			if rest.peek().Kind == token.EOF {
				p.file.header.guard = c.guard
			}
		}
		p.conditions = p.conditions[:len(p.conditions)-1]
		return true
	}
	if c.sawElse {
		p.diags.Errorf(pos, "#%s after #else", directive)
	}
	c.guard = token.NoName
	if directive == "else" {
		c.sawElse = true
		p.endDirective(directive)
	}
	if c.taken {
		return false
	}
	c.taken = directive == "else" || p.evaluate()
	return c.taken
}

// skipBranches passes over inactive text, to the end of the directive that
// makes text active again.
func (p *Preprocessor) skipBranches() {
	l := &p.lex
	record := l.record
	for {
		l.skipLine()
		start := min(l.at+1, len(l.src))
		l.record = nil
		name, pos := l.skipBranch()
		if l.record = record; record != nil {
			if end := strings.LastIndexByte(l.src[:pos-l.base], '\n') + 1; end > start {
				record.Inactive = append(record.Inactive, source.Range{Start: l.pos(start), End: l.pos(end)})
			}
		}
		if name == "" || p.nextBranch(name, pos) {
			return
		}
	}
}

// skipBranch finds the #elif, #else or #endif that ends a branch. The name is
// empty if the file ends first.
func (l *lexer) skipBranch() (name string, pos source.Pos) {
	for depth := 0; l.skipToDirective(); l.skipLine() {
		switch name, pos = l.word(); name {
		case "if", "ifdef", "ifndef":
			depth++
		case "elif", "else", "endif":
			if depth == 0 {
				return name, pos
			}
			if name == "endif" {
				depth--
			}
		}
	}
	return "", l.pos(l.at)
}

// line carries out #line, or the short form that has only the number.
func (p *Preprocessor) line(pos source.Pos) {
	list := p.expandedLine()
	defer p.release(list)
	var number uint64
	err := strconv.ErrSyntax
	if len(list) > 0 {
		number, err = strconv.ParseUint(p.names.Spelling(list[0]), 10, 31)
	}
	if err != nil {
		p.diags.Errorf(pos, "#line directive requires a positive integer argument")
		return
	}
	name := p.sources.Locate(pos).Name
	if len(list) > 1 {
		if list[1].Kind != token.String {
			p.diags.Errorf(list[1].Pos, "invalid filename for #line directive")
			return
		}
		name = syntax.Unquote(p.names.Text(list[1].Name))
	}
	if p.lex.at < len(p.lex.src) && !p.opts.IgnoreLineDirectives {
		p.sources.SetLine(p.lex.pos(p.lex.at+1), name, int(number))
	}
}
