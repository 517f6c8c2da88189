package sema

import (
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/sema/types"
)

// NameIndex holds what an editor needs to know of a program, whether or not it has
// errors. Its methods may be called concurrently.
type NameIndex struct {
	// Uses lists every name that was declared or resolved, in no order. A name in a
	// template is there once for each instance. All the symbols that one declaration
	// gives rise to have the same Pos.
	Uses []Use
	// Types gives the type of each expression that was checked, and of each type
	// that qualifies a name. It may be a literal type or the error type.
	Types map[syntax.Expr]*types.Type

	checker   *checker
	regions   []region
	locals    []localRange
	templates []*template
}

// Use is one appearance of a name.
type Use struct {
	Pos source.Pos
	// Symbol is what the name stands for, or nil if that is Builtin.
	Symbol  *Symbol
	Builtin builtin.ID
	// Object is the type that a built-in method is called on.
	Object *types.Type
	// Declares marks the name in a declaration or a definition.
	Declares bool
}

// region is the text of a namespace or a struct.
type region struct {
	start, end source.Pos
	scope      *scope
}

// localRange is a local, which is visible from its name to the end of block.
type localRange struct {
	symbol *Symbol
	block  syntax.Node
}

func (c *checker) noteUse(pos source.Pos, sym *Symbol) {
	if c.index != nil && sym != nil {
		c.index.Uses = append(c.index.Uses, Use{Pos: pos, Symbol: sym})
	}
}

func (c *checker) noteDeclaration(pos source.Pos, sym *Symbol) {
	if c.index != nil {
		c.index.Uses = append(c.index.Uses, Use{Pos: pos, Symbol: sym, Declares: true})
	}
}

func (c *checker) noteIntrinsic(pos source.Pos, id builtin.ID, object *types.Type) {
	if c.index != nil && id != builtin.None {
		c.index.Uses = append(c.index.Uses, Use{Pos: pos, Builtin: id, Object: object})
	}
}

func (c *checker) noteRegion(start, end source.Pos, s *scope) {
	if c.index != nil {
		c.index.regions = append(c.index.regions, region{start, end, s})
	}
}

func (ix *NameIndex) noteLocals(locals []local, block syntax.Node) {
	for _, l := range locals {
		ix.locals = append(ix.locals, localRange{l.symbol, block})
	}
}
