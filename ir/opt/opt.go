package opt

import (
	"github.com/hlslc/hlslc/frontend/diag"
	"github.com/hlslc/hlslc/ir"
)

// Options choose how much is done.
type Options struct {
	// Level 0 runs only the passes that a back end needs. All others are alike.
	Level int
	// Strict makes all arithmetic precise, as -Gis does.
	Strict bool
	// AfterPass, if set, is called after each pass, to verify, print or time it.
	AfterPass func(name string)
}

// program is the state that passes share.
type program struct {
	m       *ir.Module
	options Options
	diags   *diag.List
	// round is 0 while the code generator's IR is evaluated, and counts the
	// evaluations after that.
	round int
	// unfinished is set by a pass that leaves work for another round.
	unfinished bool
	// unrolled is set when the latest evaluation unrolled a loop.
	unrolled bool
	// marked tells whether any OpPrecise or OpNonUniform was emitted.
	marked struct{ precise, nonUniform bool }

	evaluator   *evaluator
	sweeper     sweeper
	globalInfos []*globalInfo
	tables      map[uint64]*ir.Global
	sizes       []typeSize
}

// maxRounds bounds the evaluations. Most shaders need one or two.
const maxRounds = 6

type pass struct {
	name string
	// required passes run at -Od too.
	required bool
	// Exactly one of these is set.
	module   func(*program)
	function func(*program, *ir.Func)
}

// rounds are repeated while a pass leaves work, so each may open the way for any other.
var rounds = [...]pass{
	{name: "evaluate", required: true, module: (*program).evaluate},
	{name: "precise", required: true, function: (*program).spreadPrecise},
	{name: "clean", required: true, function: (*program).clean},
	{name: "regroup", function: (*program).regroup},
	{name: "branches", function: (*program).flattenBranches},
	{name: "plan", required: true, function: (*program).plan},
}

// finish runs once, and leaves the form that the package comment promises.
var finish = [...]pass{
	{name: "unrolled", required: true, function: (*program).checkUnrolled},
	{name: "handles", required: true, function: (*program).resolveHandles},
	{name: "nonuniform", required: true, function: (*program).spreadNonUniform},
	{name: "prune", required: true, module: (*program).prune},
}

// Run optimises m in place. If it reports an error, m is fit for nothing.
func Run(m *ir.Module, options Options, diags *diag.List) {
	p := &program{m: m, options: options, diags: diags, unfinished: true}
	p.sweeper.declaredGlobals = len(m.Globals)
	p.evaluator = &evaluator{emitter: emitter{m: m}, program: p, m: m}
	for ; p.unfinished && p.round < maxRounds; p.round++ {
		p.unfinished, p.unrolled = false, false
		if !p.run(rounds[:]) {
			return
		}
	}
	p.run(finish[:])
}

func (p *program) run(passes []pass) (ok bool) {
	errors := p.diags.ErrorCount()
	for _, pass := range passes {
		switch {
		case !pass.required && p.options.Level == 0:
			continue
		case pass.module != nil:
			pass.module(p)
		default:
			for _, f := range p.m.Funcs {
				if f.Linkage != ir.External {
					pass.function(p, f)
				}
			}
		}
		if p.diags.ErrorCount() > errors {
			return false
		}
		if p.options.AfterPass != nil {
			p.options.AfterPass(pass.name)
		}
	}
	return true
}

// clean is one pass, because the IR is not valid between its two halves.
func (p *program) clean(f *ir.Func) {
	p.removeTrivialPhis(f)
	p.removeDeadCode(f)
}

// isLastRound reports whether no evaluation will follow.
func (p *program) isLastRound() bool { return p.round == maxRounds-1 }
