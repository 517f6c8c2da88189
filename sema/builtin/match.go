package builtin

import (
	"errors"
	"math"
	"strconv"

	"github.com/hlslc/hlslc/sema/types"
	"github.com/hlslc/hlslc/target"
)

// Call is what overload resolution needs to know about a call.
type Call struct {
	ID ID
	// Object is the type that a method is called on, and nil for a function.
	Object *types.Type
	// TypeArg is the explicit template argument, or nil.
	TypeArg *types.Type
	Args    []Arg
}

// Arg is one argument. Its type may have a literal scalar.
type Arg struct {
	Type *types.Type
	// Value is the value of an integer literal, which decides whether it counts
	// as signed and as 64 bits wide. It is zero if unknown.
	Value int64
	// ReadOnly is set if the argument cannot be assigned to.
	ReadOnly bool
}

// Signature is an overload with every type decided. If literal arguments alone
// decide the result's scalar, as in sqrt(2.0), the result and those parameters
// keep the literal scalar: match again once the context has settled them.
type Signature struct {
	Result *types.Type
	// Place is Value, except for the Get method of node records.
	Place Place
	// Params has an entry for each argument.
	Params []Param
}

// Param is a parameter of a Signature.
type Param struct {
	Name string
	Type *types.Type
	Mode Mode
}

// Mode says how an argument is passed.
type Mode uint8

// The modes. Out and InOut arguments are converted and copied, as for any
// function. A Ref argument has the parameter's type and is passed by address.
const (
	In Mode = iota
	Out
	InOut
	Ref
)

// Match finds the first overload that accepts the call and writes it to sig,
// reusing the room in sig.Params. It allocates only to report an error, whose
// text is a whole diagnostic.
func Match(tab *types.Table, t target.Target, call *Call, sig *Signature) error {
	if err := checkTypeArg(t, call); err != nil {
		return err
	}
	m := matcher{tab: tab, target: t, call: call, form: &forms[types.NoObject]}
	if call.Object != nil {
		m.form = &forms[call.Object.Object]
	}
	// The argument that the most promising overload stumbled on explains a failure.
	refused := -1
	overloads := table[call.ID].overloads
	for i := range overloads {
		o := &overloads[i]
		if !o.appliesTo(m.form) || !m.gather(o) {
			continue
		}
		if bad := m.unify(o.result); bad >= 0 {
			refused = max(refused, bad)
			continue
		}
		m.instantiate(o.result, sig)
		if err := m.checkRecords(); err != nil {
			return err
		}
		return checkElement(t, call)
	}
	return mismatch(call, refused)
}

func mismatch(call *Call, refused int) error {
	kind := "function"
	if call.ID.IsMethod() {
		kind = "member function"
	}
	reason := "no overload takes " + strconv.Itoa(len(call.Args)) + " arguments"
	switch {
	case refused >= 0:
		reason = "argument " + strconv.Itoa(refused+1) + " cannot be "
		if call.Args[refused].ReadOnly {
			reason += "a value "
		}
		reason += "of type '" + call.Args[refused].Type.String() + "'"
	case len(call.Args) == 1:
		reason = "no overload takes 1 argument"
	}
	return errors.New("no matching " + kind + " for call to '" + call.ID.String() + "': " + reason)
}

// checkTypeArg enforces the rules for an explicit template argument.
func checkTypeArg(t target.Target, call *Call) error {
	if call.TypeArg == nil && call.ID != RawBufferLoad {
		return nil
	}
	name := "'" + call.ID.String() + "'"
	generic := call.ID == RawBufferLoad || call.ID == RawBufferStore ||
		(call.ID == MethodLoad || call.ID == MethodStore) && call.Object.Object.IsRawBuffer()
	switch {
	case !generic:
		return errors.New("explicit template arguments on intrinsic " + name + " are not supported")
	case call.TypeArg == nil:
		return errors.New(name + " needs a template argument")
	case t.Language < target.HLSL2018:
		return errors.New("explicit template arguments on intrinsic " + name + " require HLSL 2018 or later")
	case call.TypeArg.HasObject() || call.TypeArg.IsVoid() || call.TypeArg.IsStruct() && !call.TypeArg.Struct.Complete:
		return errors.New("explicit template argument on intrinsic " + name + " must be a single numeric type")
	}
	return nil
}

// checkElement enforces which element types a texture can be filtered with.
func checkElement(t target.Target, call *Call) error {
	var ok bool
	switch call.ID {
	case MethodSample, MethodSampleBias, MethodSampleGrad, MethodSampleLevel:
		s := call.Object.Elem.Scalar
		ok = floats.has(s) || s.IsInteger() && t.Model >= target.SM67
	case MethodSampleCmp, MethodSampleCmpLevel, MethodSampleCmpLevelZero:
		ok = floats.has(call.Object.Elem.Scalar)
	case MethodGatherRaw:
		ok = call.Object.Elem.Scalar.IsUnsigned() && call.Object.Elem.Components() == 1
	default:
		return nil
	}
	if ok {
		return nil
	}
	return errors.New("cannot " + call.ID.String() + " from resource containing " + call.Object.Elem.String())
}

// checkRecords enforces what a payload or the attributes of a hit may hold.
func (m *matcher) checkRecords() error {
	for i, p := range m.params[:m.count] {
		switch t := m.call.Args[i].Type; {
		case p.class() != record:
		case t.HasObject():
			return errors.New("the " + p.name + " of '" + m.call.ID.String() + "' must be a struct composed of only numeric types")
		case t.HasLongVector():
			return errors.New("vectors of over 4 elements in the " + p.name + " of '" + m.call.ID.String() + "' are not supported")
		}
	}
	return nil
}

// maxParams is the most parameters that an overload has.
const maxParams = 9

// matcher holds what the arguments have decided about one overload.
type matcher struct {
	tab    *types.Table
	target target.Target
	call   *Call
	form   *form

	params  [maxParams]*param
	count   int
	scalars [maxParams]types.Scalar
	common  types.Scalar // of the shared patterns
	kind    types.Kind   // of the patterns whose shape is same
	sizes   [3]int       // R, C and K
}

// gather lists the parameters that the call uses, and reports whether the
// overload takes that many arguments.
func (m *matcher) gather(o *overload) bool {
	m.count = 0
	for i := range o.params {
		switch p := &o.params[i]; {
		case !p.presentOn(m.form):
		case p.class() == variadic:
			return true
		case m.count == len(m.call.Args):
			return i >= len(o.params)-int(o.optional)
		default:
			m.params[m.count] = p
			m.count++
		}
	}
	return m.count == len(m.call.Args)
}

// unify decides the scalars and sizes, and returns the index of an argument
// that does not fit, or -1.
func (m *matcher) unify(result pattern) int {
	m.common, m.kind, m.sizes = types.NoScalar, types.KindScalar, [3]int{}
	lastShared, widest := -1, types.Int
	for i, p := range m.params[:m.count] {
		arg := &m.call.Args[i]
		switch {
		case arg.ReadOnly && p.mode() != In:
			return i
		case p.class() >= firstWhole:
			if !m.fitsWhole(i) {
				return i
			}
			continue
		case !arg.Type.IsNumeric() || !m.unifyShape(p.pattern, arg.Type):
			return i
		}
		s := arg.Type.Scalar
		if s.IsPacked() {
			s = types.Uint
		}
		// A literal takes a type by itself unless the result can stay a literal.
		if s.IsLiteral() && p.pattern&result&shared == 0 {
			s = settleLiteral(arg, p.class())
		}
		if p.pattern&shared == 0 {
			var ok bool
			if m.scalars[i], ok = admit(p.class(), s); !ok {
				return i
			}
			continue
		}
		if _, ok := admit(p.class(), s); !ok && !s.IsLiteral() {
			return i
		}
		if arg.Value != int64(int32(arg.Value)) {
			widest = max(widest, literalInteger(arg.Value))
		}
		if lastShared >= 0 {
			s = types.Common(m.common, s)
		}
		m.common, lastShared = s, i
	}
	if lastShared >= 0 {
		m.settleCommon(m.params[lastShared].class(), widest, result&concrete == 0)
	}
	return m.unfilledOutput()
}

// unfilledOutput returns the index of an out argument that its parameter is too
// small to fill, or -1.
func (m *matcher) unfilledOutput() int {
	for i, p := range m.params[:m.count] {
		if t := m.call.Args[i].Type; p.mode() == Out && t.Components() > 1 {
			_, rows, cols := p.dimensions(m.form)
			if n := m.size(rows) * m.size(cols); n > 1 && n < t.Components() {
				return i
			}
		}
	}
	return -1
}

// settleCommon makes the shared scalar a member of its class. Integer literals
// alone count as widest.
func (m *matcher) settleCommon(class pattern, widest types.Scalar, keepLiteral bool) {
	s := m.common
	switch s {
	case types.LitInt:
		s = widest
	case types.LitFloat:
		s = types.Float
	}
	if admitted, _ := admit(class, s); admitted != s || !keepLiteral {
		m.common = admitted
	}
}

// admit returns the scalar that a class gives an argument of scalar s.
func admit(class pattern, s types.Scalar) (types.Scalar, bool) {
	c := &classes[class]
	if c.members.has(s) {
		return s, true
	}
	return c.fallback, !c.strict
}

// settleLiteral gives a literal the type that its value suggests, if the class
// has that type.
func settleLiteral(arg *Arg, class pattern) types.Scalar {
	s := types.Float
	if arg.Type.Scalar == types.LitInt {
		s = literalInteger(arg.Value)
	}
	s, _ = admit(class, s)
	return s
}

func literalInteger(v int64) types.Scalar {
	switch {
	case v < math.MinInt32:
		return types.Int64
	case v < 0:
		return types.Int
	case v <= math.MaxUint32:
		return types.Uint
	}
	return types.Uint64
}

// unifyShape reports whether t fits the pattern's shape. A scalar fits any, by
// repetition; a vector or a matrix may be truncated but never changes its kind.
func (m *matcher) unifyShape(p pattern, t *types.Type) bool {
	if !t.IsVector() && !t.IsMatrix() {
		return true
	}
	kind, rows, cols := p.dimensions(m.form)
	if p.shape() == same {
		if m.kind == types.KindScalar {
			m.kind = t.Kind
		}
		kind = m.kind
	}
	return t.Kind == kind && m.unifySize(rows, t.Rows) && m.unifySize(cols, t.Cols)
}

func (m *matcher) unifySize(want size, have int) bool {
	if want > 0 {
		return have >= int(want)
	}
	if known := &m.sizes[-want]; *known == 0 || have < *known {
		*known = have
	}
	return true
}

func (m *matcher) size(s size) int {
	if s > 0 {
		return int(s)
	}
	return max(m.sizes[-s], 1)
}

// fitsWhole reports whether argument i fits a pattern that is a whole type.
func (m *matcher) fitsWhole(i int) bool {
	t, p := m.call.Args[i].Type, m.params[i]
	switch o := t.Object; p.class() {
	case record:
		return t.IsStruct()
	case rayDesc:
		return t.IsStruct() && t.Struct.Builtin == types.RayDesc
	case sampler:
		return o == types.SamplerState || o == types.HeapSampler
	case comparisonSampler:
		return o == types.SamplerComparisonState || o == types.HeapSampler
	case anySampler:
		if p.pattern&shared != 0 {
			return o.IsSampler() && o == m.call.Args[m.count-1].Type.Object
		}
		return o.IsSampler() || o == types.HeapSampler
	case sampledTexture:
		if m.form.has(layered) {
			return o == types.Texture2DArray
		}
		return o == types.Texture2D
	case scene:
		return o == types.RaytracingAccelerationStructure || o == types.HeapResource
	case query:
		return o == types.RayQuery
	case hit:
		return o == types.HitObject
	case recordOrUAV:
		return o.IsUAV() || o.IsNodeOutputRecords() || o.IsNodeInput() && o != types.EmptyNodeInput
	case text:
		return t.Kind == types.KindString
	case explicit:
		// Before templates, Store takes one word.
		return !t.HasObject() && !t.IsVoid() && (m.target.Language >= target.HLSL2018 || t.Components() == 1)
	}
	return true
}

func (m *matcher) instantiate(result pattern, sig *Signature) {
	sig.Params = sig.Params[:0]
	for i := range m.call.Args {
		arg := m.call.Args[i].Type
		if i >= m.count {
			sig.Params = append(sig.Params, Param{Type: m.withoutLiteral(arg, types.Int)})
			continue
		}
		p := m.params[i]
		sig.Params = append(sig.Params, Param{p.name, m.typeOf(p.pattern, arg, m.scalars[i]), p.mode()})
	}
	switch class := result.class(); {
	case class == anySampler:
		sig.Result = sig.Params[m.count-1].Type
	case class >= firstWhole:
		sig.Result = m.wholeType(class, nil)
	default:
		sig.Result = m.typeOf(result, nil, classes[class].fallback)
	}
	sig.Place = Value
	switch m.call.ID {
	case MethodGet:
		sig.Place = m.form.place()
	case WaveActiveSum, WaveActiveProduct, WaveActiveMin, WaveActiveMax,
		WavePrefixSum, WavePrefixProduct, WaveMultiPrefixSum, WaveMultiPrefixProduct:
		// dxc combines an integer literal in 64 bits, which the host sees as a
		// required feature. Its result still yields to any other type.
		if literal := m.call.Args[0].Type; literal.Scalar == types.LitInt && !m.target.SPIRV() {
			sig.Params[0].Type = m.tab.WithScalar(literal, types.Int64)
		}
	}
}

// typeOf returns the type that a pattern has become. arg is the argument's type
// and own the scalar that was admitted for it; a result has no argument.
func (m *matcher) typeOf(p pattern, arg *types.Type, own types.Scalar) *types.Type {
	switch {
	case p == 0:
		return types.Void
	case p.class() >= firstWhole:
		return m.wholeType(p.class(), arg)
	case p.class() == component:
		own = m.call.Object.Elem.Scalar
	case p&shared != 0:
		own = m.common
	case p.class() == f16 && !m.target.Native16:
		own = types.Min16Float
	}
	kind, rows, cols := p.dimensions(m.form)
	if p.shape() == same {
		kind = m.kind
	}
	switch kind {
	case types.KindVector:
		return m.tab.Vector(own, m.size(cols))
	case types.KindMatrix:
		return m.tab.Matrix(own, m.size(rows), m.size(cols))
	}
	return own.Type()
}

func (m *matcher) wholeType(class pattern, arg *types.Type) *types.Type {
	switch class {
	case element:
		return m.call.Object.Elem
	case explicit:
		switch {
		case m.call.TypeArg != nil:
			return m.call.TypeArg
		case arg == nil || m.target.Language < target.HLSL2018:
			return types.Uint.Type()
		}
		return m.withoutLiteral(arg, types.Uint)
	case sampler:
		return m.tab.Object(types.SamplerState, nil, 0)
	case comparisonSampler:
		return m.tab.Object(types.SamplerComparisonState, nil, 0)
	case anySampler:
		if arg.Object == types.HeapSampler {
			return m.wholeType(sampler, arg)
		}
	case scene:
		return m.tab.Object(types.RaytracingAccelerationStructure, nil, 0)
	case hit:
		return m.tab.Object(types.HitObject, nil, 0)
	case threadRecords:
		return m.tab.Object(types.ThreadNodeOutputRecords, m.call.Object.Elem, 0)
	case groupRecords:
		return m.tab.Object(types.GroupNodeOutputRecords, m.call.Object.Elem, 0)
	}
	return arg
}

// withoutLiteral returns t, with float or the given integer for a literal scalar.
func (m *matcher) withoutLiteral(t *types.Type, integer types.Scalar) *types.Type {
	switch t.Scalar {
	case types.LitInt:
		return m.tab.WithScalar(t, integer)
	case types.LitFloat:
		return m.tab.WithScalar(t, types.Float)
	}
	return t
}
