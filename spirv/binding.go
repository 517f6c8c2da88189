package spirv

import (
	"slices"

	"github.com/hlslc/hlslc/abi"
	"github.com/hlslc/hlslc/spirv/spv"
)

// binder hands out bindings. Every declared resource takes one, used or not, so that the
// shaders of one file agree.
type binder struct {
	*Options
	slots map[resourceKey]Slot
	taken map[Slot]bool
	next  map[uint32]uint32 // in each set, a binding below which none is free
}

func (b *binder) fix(key resourceKey, s Slot) { b.slots[key], b.taken[s] = s, true }

// free returns the first binding of a set that is not taken, from first on.
func (b *binder) free(set, first uint32) Slot {
	s := Slot{set, max(first, b.next[set])}
	for b.taken[s] {
		s.Binding++
	}
	if first <= b.next[set] {
		b.next[set] = s.Binding
	}
	return s
}

// shift returns what to add to a register. The last flag that applies counts.
func (b *binder) shift(class abi.Class, space uint32) uint32 {
	for _, s := range slices.Backward(b.Shifts[class]) {
		if s.AllSpaces || s.Space == space {
			return s.Amount
		}
	}
	return 0
}

func (b *binder) set(r *abi.Resource) uint32 {
	switch {
	case r.Vulkan.HasSet:
		return r.Vulkan.Set
	case !r.Vulkan.HasBinding && (r.Binding.HasSpace || r.Binding.Space != 0):
		return r.Binding.Space
	}
	return b.DefaultSet
}

// bindExplicit settles the bindings that the source or the command line gives.
func (b *binder) bindExplicit(r *abi.Resource) {
	set := b.set(r)
	switch key := (resourceKey{resource: r}); {
	case r.Vulkan.HasBinding:
		b.fix(key, Slot{set, r.Vulkan.Binding})
	case r.Binding.HasRegister:
		b.fix(key, Slot{set, r.Binding.Register + b.shift(r.Class, set)})
	case r.Name == "$Globals" && b.Globals != nil:
		b.fix(key, *b.Globals)
	}
	if r.Vulkan.HasCounterBinding {
		b.fix(resourceKey{resource: r, view: counter}, Slot{set, r.Vulkan.CounterBinding})
	}
}

// bindImplicit gives one view of a resource the next free binding, if it has none.
func (b *binder) bindImplicit(r *abi.Resource, v view) {
	key, set, first := resourceKey{resource: r, view: v}, b.set(r), uint32(0)
	if b.AutoShift {
		first = b.shift(r.Class, set)
	}
	if _, done := b.slots[key]; !done {
		b.fix(key, b.free(set, first))
	}
}

// heapKey identifies the heap that a variable is a view of.
func heapKey(r *resourceVariable) int {
	switch {
	case r.view == counter:
		return 2
	case r.heapType.Resource.Class == abi.Sampler:
		return 1
	}
	return 0
}

// bindResources decorates the resources that the code uses.
func (e *emitter) bindResources() {
	b := binder{e.options, map[resourceKey]Slot{}, map[Slot]bool{}, map[uint32]uint32{}}
	bound := slices.DeleteFunc(slices.Clone(e.m.Shader.Resources), func(r *abi.Resource) bool {
		return r.Vulkan.PushConstant || r.Vulkan.ShaderRecord
	})
	heaps := [...]*Slot{b.ResourceHeap, b.SamplerHeap, b.CounterHeap}
	for _, s := range heaps {
		if s != nil {
			b.taken[*s] = true
		}
	}
	for _, r := range bound {
		b.bindExplicit(r)
	}
	for _, r := range bound {
		b.bindImplicit(r, contents)
		if r.TypeName == "AppendStructuredBuffer" || r.TypeName == "ConsumeStructuredBuffer" || e.resources[resourceKey{resource: r, view: counter}] != nil {
			b.bindImplicit(r, counter)
		}
	}
	for i := range heaps {
		if heaps[i] == nil && slices.ContainsFunc(e.declared, func(r *resourceVariable) bool { return r.resource == nil && heapKey(r) == i }) {
			heaps[i] = new(b.free(b.DefaultSet, 0))
			b.taken[*heaps[i]] = true
		}
	}
	for _, r := range e.declared {
		key := r.resourceKey
		if key.view == wideContents {
			key.view = contents
		}
		s, ok := b.slots[key]
		if r.resource == nil {
			s, ok = *heaps[heapKey(r)], true
		}
		if ok {
			e.decorate(r.id, spv.DecorationDescriptorSet, id(s.Set))
			e.decorate(r.id, spv.DecorationBinding, id(s.Binding))
		}
		if key.view = contents; e.options.Reflect && r.view == counter && e.resources[key] != nil {
			e.decorations.Add(spv.OpDecorateID, e.resources[key].id, spv.DecorationCounterBuffer, r.id)
		}
	}
}
