package sema

// The limits on a program, which keep time and memory in proportion to its text.
const (
	// MaxTemplateDepth is how deeply one instantiation may lead to others.
	MaxTemplateDepth = 256
	// MaxInstances is how many instances of templates a program may have.
	MaxInstances = 1 << 16
	// MaxTypeSize is how many scalars a type may hold, and how many members at
	// all depths. An array of resources may be longer.
	MaxTypeSize = 1 << 22
	// MaxTypeDepth is how deeply structs and arrays may nest.
	MaxTypeDepth = 256

	maxVectorLength = 1024
)
