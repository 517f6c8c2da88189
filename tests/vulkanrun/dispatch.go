//go:build linux

package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/hlslc/hlslc/interp/pipeline"
	"github.com/hlslc/hlslc/spirv/spv"
)

const (
	computeStage     = 0x20
	computeBindPoint = 1
)

// dispatch runs a shader, and leaves what it wrote in the pipeline's buffers.
func (d *device) dispatch(p *pipeline.Pipeline, code []byte) {
	var layouts, sets []handle
	for _, set := range p.DescriptorSets {
		layout, set := d.descriptorSet(set.Resources)
		layouts, sets = append(layouts, layout), append(sets, set)
	}
	var pushed []byte
	var ranges [][3]uint32
	if len(p.PushConstants) > 0 {
		pushed = append(p.PushConstants[0].Data, 0, 0, 0)
		pushed = pushed[:len(pushed)&^3]
		ranges = [][3]uint32{{computeStage, 0, uint32(len(pushed))}}
	}
	layout := d.create("vkCreatePipelineLayout", d.logical, &struct {
		header
		_, count uint32
		layouts  *handle
		ranges   list[[3]uint32]
	}{header: header{kind: pipelineLayoutCreateInfo}, count: uint32(len(layouts)), layouts: first(layouts), ranges: listOf(ranges)})

	d.barrier()
	d.do("vkCmdBindPipeline", d.commands, computeBindPoint, d.computePipeline(&p.Shaders[0], code, layout))
	if len(sets) > 0 {
		d.do("vkCmdBindDescriptorSets", d.commands, computeBindPoint, layout, 0, len(sets), first(sets), 0, nil)
	}
	if len(pushed) > 0 {
		d.do("vkCmdPushConstants", d.commands, layout, computeStage, 0, len(pushed), first(pushed))
	}
	count := p.DispatchParameters.GroupCount
	d.do("vkCmdDispatch", d.commands, count[0], count[1], count[2])
	d.barrier()
	for _, record := range d.after {
		record()
	}
	d.barrier()
	d.submit()
	for _, read := range d.results {
		read()
	}
}

func (d *device) descriptorSet(resources []*pipeline.Resource) (layout, set handle) {
	type binding struct {
		number, variety, count, stages uint32
		_                              *handle
	}
	var bindings []binding
	var writes []descriptor
	sizes := [][2]uint32{{storageBuffer, 1}} // a pool cannot be empty
	bind := func(number uint32, count int, describe func(int) descriptor) {
		var w descriptor
		for i := range count {
			w = describe(i)
			w.kind, w.binding, w.element, w.count = writeDescriptorSet, number, uint32(i), 1
			writes = append(writes, w)
		}
		bindings = append(bindings, binding{number: number, variety: w.variety, count: uint32(count), stages: computeStage})
		sizes = append(sizes, [2]uint32{w.variety, uint32(count)})
	}
	for _, r := range resources {
		if r.VulkanBinding == nil || r.HasCounter && r.VulkanBinding.CounterBinding == nil {
			check(fmt.Errorf("resource %q needs a 'VulkanBinding', with a 'CounterBinding' if it has a counter", r.Name))
		}
		bind(r.VulkanBinding.Binding, r.Count(), func(i int) descriptor { return d.describe(r, i) })
		if r.HasCounter {
			bind(*r.VulkanBinding.CounterBinding, r.Count(), func(i int) descriptor { return d.counter(&r.Buffer.Counters[i]) })
		}
	}
	layout = d.create("vkCreateDescriptorSetLayout", d.logical, &struct {
		header
		_, count uint32
		bindings *binding
	}{header: header{kind: setLayoutCreateInfo}, count: uint32(len(bindings)), bindings: first(bindings)})
	pool := d.create("vkCreateDescriptorPool", d.logical, &struct {
		header
		_, sets uint32
		sizes   list[[2]uint32]
	}{header: header{kind: descriptorPoolCreateInfo}, sets: 1, sizes: listOf(sizes)})
	d.must("vkAllocateDescriptorSets", d.logical, &struct {
		header
		pool    handle
		layouts list[handle]
	}{header{kind: setAllocateInfo}, pool, listOf([]handle{layout})}, &set)
	for i := range writes {
		writes[i].set = set
	}
	d.do("vkUpdateDescriptorSets", d.logical, len(writes), first(writes), 0, nil)
	return layout, set
}

func (d *device) computePipeline(shader *pipeline.Shader, code []byte, layout handle) (result handle) {
	if !bytes.HasPrefix(code, binary.LittleEndian.AppendUint32(nil, spv.Magic)) || len(code)%4 != 0 {
		check(errors.New("the shader is not a SPIR-V module"))
	}
	module := d.create("vkCreateShaderModule", d.logical, &struct {
		header
		_    uint32
		size uint64
		code *byte
	}{header: header{kind: shaderModuleCreateInfo}, size: uint64(len(code)), code: first(code)})

	type constant struct {
		id, offset uint32
		size       uint64
	}
	type specialization struct {
		constants list[constant]
		size      uint64
		data      *byte
	}
	var constants []constant
	var data []byte
	for _, c := range shader.SpecializationConstants {
		constants, data = append(constants, constant{c.ID, uint32(len(data)), uint64(len(c.Data))}), append(data, c.Data...)
	}
	type stage struct {
		header
		_, stage       uint32
		module         handle
		entry          *byte
		specialization *specialization
	}
	d.must("vkCreateComputePipelines", d.logical, nil, 1, &struct {
		header
		_         uint32
		stage     stage
		layout, _ handle
		_         int32
	}{header: header{kind: computePipelineCreateInfo}, layout: layout, stage: stage{header: header{kind: shaderStageCreateInfo}, stage: computeStage,
		module: module, entry: cString(shader.Entry), specialization: &specialization{listOf(constants), uint64(len(data)), first(data)}}}, nil, &result)
	return result
}
