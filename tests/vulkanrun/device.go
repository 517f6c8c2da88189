//go:build linux

package main

import (
	"errors"
	"slices"
	"unsafe"

	"github.com/ebitengine/purego"
)

// device is the first Vulkan device, with one command buffer being recorded.
type device struct {
	loader
	physical, logical, queue, commands handle
	// after holds the commands that follow the dispatch, and results what copies its output back.
	after, results []func()
}

// features has room for any of Vulkan's structs of feature flags.
type features struct {
	header
	_ [64]uint32
}

// openDevice turns on every core feature that the device has.
func openDevice() *device {
	// Lavapipe's compiler looks for the C library's math functions among the global symbols.
	_, err := purego.Dlopen("libm.so.6", purego.RTLD_NOW|purego.RTLD_GLOBAL)
	check(err)
	library, err := purego.Dlopen("libvulkan.so.1", purego.RTLD_NOW)
	check(err)
	d := &device{loader: loader(library)}

	type application struct {
		header
		_          [3]uintptr // its name and version, and the engine's name
		_, version uint32
	}
	var instance handle
	d.must("vkCreateInstance", &struct {
		header
		_           uint32
		application *application
		_, _        list[*byte]
	}{header: header{kind: instanceCreateInfo}, application: &application{header: header{kind: applicationInfo}, version: 1<<22 | 3<<12}}, nil, &instance)
	count := uint32(1)
	if d.must("vkEnumeratePhysicalDevices", instance, &count, &d.physical); count == 0 {
		check(errors.New("there is no Vulkan device"))
	}

	var chain *features
	for _, kind := range []uint32{vulkan13Features, vulkan12Features, vulkan11Features, deviceFeatures2} {
		chain = &features{header: header{kind, chain}}
	}
	d.do("vkGetPhysicalDeviceFeatures2", d.physical, chain)
	type queues struct {
		header
		_, family  uint32
		priorities list[float32]
	}
	family := d.computeFamily()
	d.logical = d.create("vkCreateDevice", d.physical, &struct {
		header
		_, count uint32
		queues   *queues
		_, _     list[*byte]
		_        *byte
	}{header: header{deviceCreateInfo, chain}, count: 1,
		queues: &queues{header: header{kind: deviceQueueCreateInfo}, family: family, priorities: listOf([]float32{1})}})
	d.do("vkGetDeviceQueue", d.logical, family, 0, &d.queue)
	d.beginCommands(family)
	return d
}

func (d *device) computeFamily() uint32 {
	const compute = 2
	var families [16][6]uint32
	count := uint32(len(families))
	d.do("vkGetPhysicalDeviceQueueFamilyProperties", d.physical, &count, &families)
	return uint32(max(slices.IndexFunc(families[:count], func(f [6]uint32) bool { return f[0]&compute != 0 }), 0))
}

func (d *device) beginCommands(family uint32) {
	pool := d.create("vkCreateCommandPool", d.logical, &struct {
		header
		_, family uint32
	}{header: header{kind: commandPoolCreateInfo}, family: family})
	d.must("vkAllocateCommandBuffers", d.logical, &struct {
		header
		pool     handle
		_, count uint32
	}{header: header{kind: commandBufferAllocateInfo}, pool: pool, count: 1}, &d.commands)
	d.must("vkBeginCommandBuffer", d.commands, &struct {
		header
		_ list[byte]
	}{header: header{kind: commandBufferBeginInfo}})
}

// submit runs the commands and waits for them.
func (d *device) submit() {
	d.must("vkEndCommandBuffer", d.commands)
	d.must("vkQueueSubmit", d.queue, 1, &struct {
		header
		_        list[handle]
		_        *uint32
		commands list[handle]
		_        list[handle]
	}{header: header{kind: submitInfo}, commands: listOf([]handle{d.commands})}, nil)
	d.must("vkQueueWaitIdle", d.queue)
}

// Flags for barriers.
const (
	allCommands  = 0x10000
	hostStage    = 0x4000
	memoryAccess = 0x8000 | 0x10000
	hostRead     = 0x2000
)

// barrier makes all earlier writes visible to later commands and to the host.
func (d *device) barrier() {
	d.do("vkCmdPipelineBarrier", d.commands, allCommands, allCommands|hostStage, 0, 1, &struct {
		header
		before, after uint32
	}{header{kind: memoryBarrier}, memoryAccess, memoryAccess | hostRead}, 0, nil, 0, nil)
}

// allocate gives memory to a Buffer or an Image. That of a buffer is mapped and returned.
func (d *device) allocate(kind string, object handle) []byte {
	const visibleAndCoherent = 6
	var needs struct {
		size, _ uint64
		types   uint32
	}
	d.do("vkGet"+kind+"MemoryRequirements", d.logical, object, &needs)
	var properties struct {
		count uint32
		types [32]struct{ flags, _ uint32 }
		_     [34]uint64
	}
	d.do("vkGetPhysicalDeviceMemoryProperties", d.physical, &properties)
	var index uint32
	for needs.types>>index&1 == 0 || kind == "Buffer" && properties.types[index].flags&visibleAndCoherent != visibleAndCoherent {
		if index++; index == properties.count {
			check(errors.New("the device has no suitable memory"))
		}
	}
	memory := d.create("vkAllocateMemory", d.logical, &struct {
		header
		size  uint64
		index uint32
	}{header{kind: memoryAllocateInfo}, needs.size, index})
	if d.must("vkBind"+kind+"Memory", d.logical, object, memory, 0); kind != "Buffer" {
		return nil
	}
	var mapped *byte
	d.must("vkMapMemory", d.logical, memory, 0, needs.size, 0, &mapped)
	return unsafe.Slice(mapped, needs.size)
}
