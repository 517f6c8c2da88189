package opt

// variable is a local or static that lives in SSA values rather than in memory.
type variable struct {
	current value
	// placement is where the source variable is kept; raising it makes the next
	// attempt put the variable in memory.
	placement *placement
	// declared is the segment that the variable was declared in. Segments are
	// numbered as they open, so it also tells which labels the variable outlives.
	declared int32
	// logged is the innermost segment whose part of the trail has the variable.
	logged int32
	// visit and row are scratch for one walk over the trail.
	visit, row int32
}

// placement says where a variable of the source is kept.
type placement uint8

const (
	inValues placement = iota
	inFlatMemory
	inTypedMemory
)

// change is an entry of the trail, which lets each arm of a construct start
// from the values that the variables had before it.
type change struct {
	variable *variable
	old      value
	logged   int32
}

func (e *evaluator) assign(v *variable, x value) {
	if v.logged != e.segment {
		e.trail = append(e.trail, change{v, v.current, v.logged})
		v.logged = e.segment
	}
	v.current = x
}

// undo takes back the changes that the trail has from mark on.
func (e *evaluator) undo(mark int) {
	for i := len(e.trail) - 1; i >= mark; i-- {
		c := e.trail[i]
		c.variable.current, c.variable.logged = c.old, c.logged
	}
	e.trail = e.trail[:mark]
}

// demand asks for v to be in memory, which takes another attempt.
func (e *evaluator) demand(where *placement, at placement) {
	*where = max(*where, at)
	e.retry = true
}

// serial returns a number that is higher than all before it.
func (e *evaluator) serial() int32 {
	e.serials++
	return e.serials
}
