package batch

import (
	"encoding/binary"

	"github.com/hlslc/hlslc/compiler/driver"
	"github.com/hlslc/hlslc/internal/atomicfile"
)

// Blob is ShaderMake's file of variants: "NVSP", and then for each the sizes of
// its key and its data as 32-bit numbers, the key and the data. A shader with one
// variant and no key is stored bare.
type Blob struct {
	// Keys has a key such as "A=1 B=0" for each of the target's commands.
	Keys []string
	// Path and HeaderPath name the outputs; either may be empty.
	Path, HeaderPath string
	// Variable is the name of the array in the header.
	Variable string
}

func (b *Blob) files(outcomes []driver.Outcome) []atomicfile.File {
	data := outcomes[0].Binary
	if len(b.Keys) > 1 || b.Keys[0] != "" {
		data = []byte("NVSP")
		for i, key := range b.Keys {
			data = binary.LittleEndian.AppendUint32(data, uint32(len(key)))
			data = binary.LittleEndian.AppendUint32(data, uint32(len(outcomes[i].Binary)))
			data = append(append(data, key...), outcomes[i].Binary...)
		}
	}
	var files []atomicfile.File
	if b.Path != "" {
		files = append(files, atomicfile.File{Path: b.Path, Data: data})
	}
	if b.HeaderPath != "" {
		files = append(files, atomicfile.File{Path: b.HeaderPath, Data: driver.Header(b.Variable, data, "")})
	}
	return files
}
