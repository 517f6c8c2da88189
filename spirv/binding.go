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

// bindExplicit settles the bindings that the source or the command line gives, and reports
// whether Registers names the resource.
func (b *binder) bindExplicit(r *abi.Resource) bool {
	set := b.set(r)
	mapped := slices.IndexFunc(b.Registers, func(m Register) bool {
		return r.Binding.HasRegister && m.Class == r.Class && m.Register == r.Binding.Register && m.Space == r.Binding.Space
	})
	switch key := (resourceKey{resource: r}); {
	case mapped >= 0:
		b.fix(key, b.Registers[mapped].Slot)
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
	return mapped >= 0
}

// bindImplicit gives one view of a resource the next free binding, if it has none.
func (b *binder) bindImplicit(r *abi.Resource, v view) {
	key, set, first := resourceKey{resource: r, view: v}, b.set(r), uint32(0)
	if buffer, placed := b.slots[resourceKey{resource: r}]; placed {
		set = buffer.Set
	}
	if b.AutoShift {
		first = b.shift(r.Class, set)
	}
	if _, done := b.slots[key]; !done {
		b.fix(key, b.free(set, first))
	}
}

// The heaps, in the order in which they take bindings.
const (
	resourceHeap = iota
	samplerHeap
	counterHeap
)

// heapOf returns the heap that a variable is a view of.
func heapOf(r *resourceVariable) int {
	switch {
	case r.view == counter:
		return counterHeap
	case r.heapType.Resource.Class == abi.Sampler:
		return samplerHeap
	}
	return resourceHeap
}

func holdsNumbers(t *abi.Type) bool {
	if t, _ = t.Innermost(); t.Kind == abi.Struct {
		return slices.ContainsFunc(t.Fields, func(f abi.Field) bool { return holdsNumbers(f.Type) })
	}
	return t.Kind != abi.Object
}

// bindResources decorates the resources that the code uses.
func (e *emitter) bindResources() {
	b := binder{e.options, map[resourceKey]Slot{}, map[Slot]bool{}, map[uint32]uint32{}}
	bound := slices.DeleteFunc(slices.Clone(e.m.Shader.Resources), func(r *abi.Resource) bool {
		onlyResources := r.IsBlock() && !holdsNumbers(r.Element)
		return r.Vulkan.PushConstant || r.Vulkan.ShaderRecord || onlyResources
	})
	heaps := [...]*Slot{b.ResourceHeap, b.SamplerHeap, b.CounterHeap}
	for _, s := range heaps {
		if s != nil {
			b.taken[*s] = true
		}
	}
	for _, r := range bound {
		if mapped := b.bindExplicit(r); len(b.Registers) > 0 && !mapped && (r.Name != "$Globals" || b.Globals == nil) {
			e.pos = r.Pos
			e.errorf("with -fvk-bind-register, '%s' needs a register that one of those flags names", r.Name)
		}
	}
	for _, r := range bound {
		b.bindImplicit(r, contents)
		if r.TypeName == "AppendStructuredBuffer" || r.TypeName == "ConsumeStructuredBuffer" {
			b.bindImplicit(r, counter)
		}
	}
	var needed [len(heaps)]bool
	for _, r := range e.declared {
		switch {
		case r.resource == nil:
			needed[heapOf(r)] = true
		case r.view == counter:
			b.bindImplicit(r.resource, counter)
		}
	}
	needed[resourceHeap] = needed[resourceHeap] || needed[counterHeap]
	for i := range heaps {
		if heaps[i] == nil && needed[i] {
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
			s, ok = *heaps[heapOf(r)], true
		}
		if ok {
			e.decorate(r.id, spv.DecorationDescriptorSet, id(s.Set))
			e.decorate(r.id, spv.DecorationBinding, id(s.Binding))
		}
		if key.view = contents; e.options.Reflect && r.view == counter && e.resources[key] != nil {
			e.decorations.Add(spv.OpDecorateID, e.resources[key].id, spv.DecorationCounterBuffer, r.id)
		}
	}
	for _, r := range bound {
		b.publish(r)
	}
}

// publish records a resource's bindings as if attributes had given them.
func (b *binder) publish(r *abi.Resource) {
	vk, s := &r.Vulkan, b.slots[resourceKey{resource: r}]
	vk.Set, vk.Binding, vk.HasSet, vk.HasBinding = s.Set, s.Binding, true, true
	s, vk.HasCounterBinding = b.slots[resourceKey{resource: r, view: counter}]
	vk.CounterBinding = s.Binding
}
