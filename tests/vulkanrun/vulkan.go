//go:build linux

package main

import (
	"fmt"
	"reflect"
	"runtime"

	"github.com/ebitengine/purego"
)

// handle is any Vulkan object.
type handle uintptr

// header opens each of Vulkan's extensible structs.
type header struct {
	kind uint32
	next *features
}

// list is a count and a pointer, where they follow an 8-byte boundary.
type list[T any] struct {
	count uint32
	first *T
}

func listOf[T any](items []T) list[T] { return list[T]{uint32(len(items)), first(items)} }

func first[T any](items []T) *T {
	if len(items) == 0 {
		return nil
	}
	return &items[0]
}

func cString(s string) *byte { return &append([]byte(s), 0)[0] }

// The values of VkStructureType.
const (
	applicationInfo           = 0
	instanceCreateInfo        = 1
	deviceQueueCreateInfo     = 2
	deviceCreateInfo          = 3
	submitInfo                = 4
	memoryAllocateInfo        = 5
	bufferCreateInfo          = 12
	bufferViewCreateInfo      = 13
	imageCreateInfo           = 14
	imageViewCreateInfo       = 15
	shaderModuleCreateInfo    = 16
	shaderStageCreateInfo     = 18
	computePipelineCreateInfo = 29
	pipelineLayoutCreateInfo  = 30
	samplerCreateInfo         = 31
	setLayoutCreateInfo       = 32
	descriptorPoolCreateInfo  = 33
	setAllocateInfo           = 34
	writeDescriptorSet        = 35
	commandPoolCreateInfo     = 39
	commandBufferAllocateInfo = 40
	commandBufferBeginInfo    = 42
	imageMemoryBarrier        = 45
	memoryBarrier             = 46
	vulkan11Features          = 49
	vulkan12Features          = 51
	vulkan13Features          = 53
	deviceFeatures2           = 1000059000
)

// loader is the Vulkan library.
type loader uintptr

// do calls a function whose arguments are integers, handles and pointers.
func (l loader) do(name string, args ...any) int32 {
	function, err := purego.Dlsym(uintptr(l), name)
	check(err)
	var pinner runtime.Pinner
	defer pinner.Unpin()
	words := make([]uintptr, len(args))
	for i, arg := range args {
		switch v := reflect.ValueOf(arg); {
		case arg == nil:
		case v.CanInt():
			words[i] = uintptr(v.Int())
		case v.CanUint():
			words[i] = uintptr(v.Uint())
		case !v.IsNil():
			pinner.Pin(arg)
			words[i] = v.Pointer()
		}
	}
	result, _, _ := purego.SyscallN(function, words...)
	return int32(result)
}

// must is do for a function that returns a VkResult.
func (l loader) must(name string, args ...any) {
	if result := l.do(name, args...); result < 0 {
		check(fmt.Errorf("%s failed with VkResult %d", name, result))
	}
}

// create calls a function that takes a parent, a description and an allocator.
func (l loader) create(name string, parent handle, info any) (object handle) {
	l.must(name, parent, info, nil, &object)
	return object
}
