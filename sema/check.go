package sema

import (
	"math"
	"slices"
	"strings"

	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/frontend/source"
	"github.com/hlslc/hlslc/frontend/syntax"
	"github.com/hlslc/hlslc/frontend/token"
	"github.com/hlslc/hlslc/sema/builtin"
	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

// checker holds the state of one call of Check.
type checker struct {
	context
	Options
	program *Program
	types   *types.Table
	texts   *token.Names
	index   *NameIndex

	names   []nameEntry // by token.Name
	locals  []local
	global  *scope
	scopes  []*scope // of structs and enums, by their ID
	seq     uint32   // numbers the declarations
	numbers []number // the literals met so far
	// opened holds the built-in namespaces that a using directive has named.
	opened [builtin.VK + 1]bool

	kept, scratch arena
	funcs         pool[Func]
	fields        pool[types.Field]
	params        pool[*Var]
	plain         []sharedAnnotations
	defined       map[syntax.Decl]*types.Type // for each syntax.Defined

	// Stacks, on which each user works above the length that it found.
	operands []*Expr
	callees  []*Func
	labels   []*Stmt

	instances map[instanceKey]*instance
	passed    []*Symbol // the templates that have been arguments of others
	reached   []*Func   // in the order in which they were found
	initCalls []*Func   // those that the initialisers of globals call
	// discarding is set once every reached body has been checked.
	discarding bool
	overLimit  bool

	intrinsic builtin.Call
	signature builtin.Signature
}

// context says where in the program the checker is. It is saved and replaced to
// check a body or to instantiate a template.
type context struct {
	scope *scope
	// limit is the number of the last declaration in a namespace that is visible.
	limit uint32
	// The locals below hidden belong to another context, and those from block up
	// to the innermost block.
	hidden, block int32
	arena         *arena
	fn            *Func
	buffer        *Buffer
	// temporaries declares the locals that fn needs and its text lacks.
	temporaries stmtList
	// depth counts the template instantiations that led here.
	depth uint16
	// hasUnset says that fn has a variable which starts with no value.
	hasUnset bool
	// dead is set in code that a constant condition cuts off, or that is not evaluated.
	dead bool
	// inLoop and inSwitch say what encloses a statement; switchType is set where
	// a label may stand.
	inLoop, inSwitch bool
	switchType       *types.Type
}

const noLimit = math.MaxUint32

// Check checks a file. It always returns a Program, which is fit for code
// generation only if opts.Diags has no errors.
func Check(file *syntax.File, opts Options) *Program {
	c := &checker{Options: opts, texts: file.Names, types: new(types.Table)}
	c.program = &Program{Target: opts.Target, Types: c.types}
	c.names = make([]nameEntry, file.Names.Len())
	c.global = &scope{kind: namespaceScope}
	c.scopes = make([]*scope, 1, 16)
	c.context = context{scope: c.global, limit: noLimit, arena: &c.kept}
	if opts.Record {
		c.index = &NameIndex{Types: make(map[syntax.Expr]*types.Type), checker: c, file: file}
		c.program.Index = c.index
	}

	c.decls(file.Decls)
	c.checkReached()
	c.checkUnreached()
	c.checkRecursion()
	if opts.Record {
		c.recordTemplates()
	}
	c.sortDiagnostics()
	return c.program
}

func (c *checker) checkReached() {
	for _, f := range c.program.Funcs {
		if c.isRoot(f) {
			c.reach(f)
		}
	}
	for _, f := range c.initCalls {
		c.requireDefined(f, f.Pos)
	}
	for i := 0; i < len(c.reached) && !c.Diags.Stopped(); i++ {
		f := c.reached[i]
		c.body(f, &c.kept)
		for _, callee := range f.Callees {
			c.reach(callee)
		}
		if a := f.Attrs.Find("patchconstantfunc"); a != nil && len(a.Args) == 1 {
			c.reachNamed(a.Args[0].Text)
		}
	}
}

func (c *checker) checkUnreached() {
	c.discarding = true
	// The list grows as bodies call instances of templates.
	for i := 0; i < len(c.program.Funcs) && !c.Diags.Stopped(); i++ {
		switch f := c.program.Funcs[i]; {
		case f.Reached:
		case c.Record:
			c.body(f, &c.kept)
		default:
			c.body(f, &c.scratch)
			c.scratch.reset()
		}
	}
}

func (c *checker) isRoot(f *Func) bool {
	if c.Target.Stage != target.Library {
		return f.Name == c.Entry && f.Owner == nil || strings.Contains(c.Entry, "::") && f.FullName() == c.Entry
	}
	if f.Modifiers&types.Export != 0 || f.Attrs.Has("shader") {
		return true
	}
	return f.Modifiers&types.Static == 0 && f.Defined && (c.ExportAll || slices.ContainsFunc(f.Attrs, impliesStage))
}

// impliesStage reports whether an attribute makes a function of a library a shader.
func impliesStage(a types.Attr) bool {
	switch a.Name {
	case "patchconstantfunc", "maxvertexcount", "instance", "domain", "clipplanes", "earlydepthstencil":
		return true
	}
	return false
}

func (c *checker) reach(f *Func) {
	if !f.Reached && !c.discarding {
		f.Reached = true
		c.reached = append(c.reached, f)
	}
}

// reachNamed reaches the functions that an attribute names, with or without their scopes.
func (c *checker) reachNamed(name string) {
	last := name[strings.LastIndexByte(name, ':')+1:]
	for _, f := range c.program.Funcs {
		if f.Name == last {
			c.reach(f)
		}
	}
}

// checkRecursion reports each cycle of calls among the reached functions.
func (c *checker) checkRecursion() {
	var visit func(root, f *Func)
	visit = func(root, f *Func) {
		f.state = calling
		for _, callee := range f.Callees {
			switch callee.state {
			case calling:
				c.errorf(callee.Pos, "recursive functions are not allowed: function '%s' calls recursive function '%s'", root.FullName(), callee.FullName())
			case listed:
				visit(root, callee)
			}
		}
		f.state = acyclic
	}
	for _, f := range c.reached {
		if f.state == listed {
			visit(f, f)
		}
	}
}

// sortDiagnostics puts what was found in the order of the source, since bodies are
// checked in another.
func (c *checker) sortDiagnostics() {
	all := c.Diags.All()
	if c.Diags.Stopped() {
		all = all[:len(all)-1]
	}
	if sources := c.Diags.Sources; sources != nil {
		slices.SortStableFunc(all, func(a, b *diag.Diagnostic) int { return sources.Compare(a.Pos, b.Pos) })
	}
}

// enter starts to check declarations that belong to s, apart from whatever is
// being checked now. The caller restores the context that it returns.
func (c *checker) enter(s *scope, limit uint32) context {
	saved := c.context
	top := int32(len(c.locals))
	c.context = context{scope: s, limit: limit, hidden: top, block: top, arena: &c.kept, depth: saved.depth}
	return saved
}

func (c *checker) text(name token.Name) string { return c.texts.Text(name) }

func (c *checker) before(version target.Language) bool { return c.Target.Language < version }

func (c *checker) errorf(pos source.Pos, format string, args ...any) *diag.Diagnostic {
	return c.Diags.Errorf(pos, format, args...)
}

// fail reports an error and returns an expression that stands for it.
func (c *checker) fail(pos source.Pos, format string, args ...any) *Expr {
	c.errorf(pos, format, args...)
	return c.bad(pos)
}

// failType reports an error and returns the type that stands for it.
func (c *checker) failType(pos source.Pos, format string, args ...any) *types.Type {
	c.errorf(pos, format, args...)
	return types.Error
}
